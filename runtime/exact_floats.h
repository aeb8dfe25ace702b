// A slower evaluation, for the few sites where the processor's floating-point
// results are not all that the program can see. It also gives the flags that
// compiled code would raise, and the NaN that the compiler makes of constants.

#ifndef FEP_RUNTIME_EXACT_FLOATS_H
#define FEP_RUNTIME_EXACT_FLOATS_H

#include "runtime/evaluate.h"

// The NaN that x86-64 gives for an invalid operation, such as 0.0 / 0.0. When
// Clang folds that operation, its NaN has no sign.
#define FEP_NEGATIVE_NAN 0xfff8000000000000UL

// Whether the compiler folds the node `index` to a constant.
bool __fep_is_constant(const struct fep_tree_node *nodes, uint32_t index);

// Whether a node that the compiler folds has come out as that NaN. The
// original's nodes must have their readings.
static inline bool fep_has_constant_nan(const struct fep_evaluation *e) {
  for (uint32_t i = 0; i < e->site->node_count; i++)
    if (__builtin_expect(e->readings[i].value.bits == FEP_NEGATIVE_NAN, 0) &&
        __fep_is_constant(e->nodes, i))
      return true;
  return false;
}

// The effect of `variant`, or of the original if it is null. It leaves the
// floating-point status as the program had it.
struct fep_effect __fep_exact_effect(struct fep_evaluation *e,
                                     const struct fep_variant *variant);

#endif
