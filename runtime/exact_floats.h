// A slower evaluation, for the few sites where more of floating point shows
// than the processor's results: the flags that compiled code would raise, and
// the NaN that the compiler makes of constants.

#ifndef FEP_RUNTIME_EXACT_FLOATS_H
#define FEP_RUNTIME_EXACT_FLOATS_H

#include "runtime/evaluate.h"

// What x86-64 gives where numbers have no result. Clang's has no sign.
#define FEP_NEGATIVE_NAN 0xfff8000000000000UL

// Whether the compiler works out the node `index`.
bool __fep_is_constant(const struct fep_tree_node *nodes, uint32_t index);

// Once the original's nodes have their readings.
static inline bool fep_has_constant_nan(const struct fep_evaluation *e) {
  for (uint32_t i = 0; i < e->site->node_count; i++)
    if (__builtin_expect(e->readings[i].value.bits == FEP_NEGATIVE_NAN, 0) &&
        __fep_is_constant(e->nodes, i))
      return true;
  return false;
}

// That of `variant`, or of the original if it is null. It leaves the
// floating-point status as the program had it.
struct fep_effect __fep_exact_effect(struct fep_evaluation *e,
                                     const struct fep_variant *variant);

#endif
