// What the kernel tells a process in its auxiliary vector, such as where it
// loaded the executable's segments.

#ifndef FEP_RUNTIME_IMAGE_H
#define FEP_RUNTIME_IMAGE_H

#include "runtime/session.h"

struct fep_segment {
  struct fep_range range;
  uint32_t type;  // PT_LOAD and its like.
  uint32_t flags; // PF_W and its like.
};

// `type` is AT_ENTRY or its like. These give null or 0 if the kernel gave none.
const uint64_t *__fep_auxiliary_entry(const uint64_t *vector, uint64_t type);
uint64_t __fep_auxiliary_value(const struct fep_state *state, uint64_t type);

// Returns false if there is no segment `index`.
bool __fep_segment(const struct fep_state *state, size_t index,
                   struct fep_segment *segment);

// `environment` is the one that the process started with.
static inline const uint64_t *fep_auxiliary_vector(char **environment) {
  while (*environment)
    environment++;
  // `unsetenv` leaves more than one null pointer.
  while (!*environment)
    environment++;
  return (const uint64_t *)environment;
}

// The kernel's 16 random bytes lie just below the arguments, where a mutant's
// overrun can read them. This replaces them by constants, so that verdicts
// repeat.
void __fep_fix_random_bytes(const uint64_t *auxiliary_vector);

#endif
