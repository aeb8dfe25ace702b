// A group that keeps coming to one site gets a *plan*: machine code for what
// its variants do there, with the types settled and the original's effect left
// out.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_PLANS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_PLANS_H

#include "runtime/snapshot/processor/codegen.h"

// Returns false if there can be none.
bool __fep_start_plans(void);

// Replaces the plan by one for the live `entries`. Returns false if it cannot.
bool __fep_make_plan(const struct fep_evaluation *e, const uint32_t *entries,
                     size_t count);

// As `fep_code`. It steps aside if the variants part, or if one might fault.
int32_t __fep_follow_plan(uint64_t *operands);

#endif
