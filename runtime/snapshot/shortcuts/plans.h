// The shortcut `plans`. A group that keeps coming to one site gets a *plan*:
// machine code for what its variants do there. The plan has the types settled,
// and does not work out the original's effect.
//
// There is one plan at a time, and it lasts until its run ends or splits.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_PLANS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_PLANS_H

#include "runtime/snapshot/core/engine.h"

// hooks.h says when these are called.
void __fep_plans_on_start(void);
void __fep_plans_on_run(void);
int32_t __fep_plans_on_visit(const struct fep_unit *unit, uint32_t site,
                             uint64_t *operands);
void __fep_plans_on_evaluation(const struct fep_evaluation *e,
                               const struct fep_group *group,
                               const uint32_t *entries, size_t count);
bool __fep_plans_on_fault(const siginfo_t *info, void *context);

// The two steps that those functions take, which a test can call alone.

// Replaces the plan by one for the `entries` that have not parted. Returns
// false if it cannot.
bool __fep_make_plan(const struct fep_evaluation *e, const uint32_t *entries,
                     size_t count);

// Returns what a `fep_code` does. The plan steps aside if the variants' effects
// differ, or if a variant might fault.
int32_t __fep_follow_plan(uint64_t *operands);

#endif
