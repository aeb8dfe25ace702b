// A group that keeps coming to its site, as an endless one does, gets a plan:
// its rows as one list of steps, with every type and variable worked out once.
// A plan answers only while the rows agree and nothing faults.

#ifndef FEP_RUNTIME_SNAPSHOT_PLAN_H
#define FEP_RUNTIME_SNAPSHOT_PLAN_H

#include "runtime/snapshot/engine.h"

// For `entries`, less those that have parted. Returns false if it cannot.
bool __fep_make_plan(const struct fep_evaluation *e, const uint32_t *entries,
                     size_t count);

// Finds the effect of the rows of the last plan, which may be the original's.
// Returns false if it cannot.
bool __fep_follow_plan(const uint64_t *operands, struct fep_effect *effect);

#endif
