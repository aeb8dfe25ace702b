// The step budget of the current run.
//
// The program counts its steps down in the clock's fuel, and enters the engine
// when the fuel is used up. The fuel is usually all that is left of the budget.
// With less fuel, the run *pauses* on its way, and a shortcut can look at it.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_STEPS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_STEPS_H

#include "runtime/snapshot/core/engine.h"

static inline int64_t fep_steps_left(void) {
  return fep_clock->fuel + fep_core->spare_steps;
}

// Also cancels a pause.
static inline void fep_set_steps_left(int64_t steps) {
  fep_clock->fuel = steps;
  fep_core->spare_steps = 0;
}

// Has `fep_hook_pause` called once the run has taken more than `steps` steps,
// unless its budget ends first.
static inline void fep_pause_after(int64_t steps) {
  const int64_t left = fep_steps_left();
  fep_clock->fuel = steps < left ? steps : left;
  fep_core->spare_steps = left - fep_clock->fuel;
}

#endif
