// Counts a run's steps, and ends one that is seen to repeat itself: with the
// same memory at the same place twice, it would spend any budget.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_HANGS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_HANGS_H

#include "runtime/snapshot/core/memory.h"

// `scratch` is used only between splits.
void __fep_start_clock(const struct fep_session *session,
                       const struct fep_scratch *scratch);

// Of the budget.
int64_t __fep_steps_left(void);

// For each run that starts or goes on.
void __fep_set_steps_left(int64_t steps);

#endif
