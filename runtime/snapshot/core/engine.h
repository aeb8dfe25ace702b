// The snapshot engine. Where mutants part from a run, it saves the program's
// memory, runs each group to its end in the same process, and puts the memory
// back. No system call of the program reaches the kernel unseen.
//
// A mutant can write anywhere that it has a pointer to. So the engine keeps its
// state and its stacks at a fixed, far address that the program never holds,
// and reads no variable of its own from the program's memory.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_ENGINE_H
#define FEP_RUNTIME_SNAPSHOT_CORE_ENGINE_H

#include "runtime/session.h"
#include "runtime/snapshot/processor/processor.h"

// Each part of the engine has a slot for its state.
enum fep_area {
  FEP_RUNS_AREA,
  FEP_UNITS_AREA,
  FEP_MEMORY_AREA,
  FEP_HEAP_AREA,
  FEP_FILES_AREA,
  FEP_TRAPS_AREA,
  FEP_HANGS_AREA,
  FEP_FORMATS_AREA,
  FEP_ENDINGS_AREA,
  FEP_PLANS_AREA,
  FEP_CODEGEN_AREA,
  FEP_SCOUTS_AREA,
  FEP_SCOUTS_READS_AREA,
  FEP_EXTRA_CALLS_AREA,
  FEP_CASES_AREA,
  FEP_AREA_COUNT
};

enum { FEP_AREA_SIZE = 1 << 20 };

#define FEP_STATE(slot, type)                                                  \
  _Static_assert(sizeof(type) <= FEP_AREA_SIZE, "it fits its slot");           \
  static type *const self = (type *)(FEP_ENGINE_BASE + FEP_PAGE_SIZE +         \
                                     (uint64_t)(slot) * FEP_AREA_SIZE)

static struct fep_clock *const fep_clock = (struct fep_clock *)FEP_CLOCK_PAGE;

// Ends the run of the present group, and goes on with the next.
_Noreturn void __fep_end_run(enum fep_ending_kind kind, int value);
_Noreturn void __fep_end_run_as(struct fep_ending ending);

// Leaves the present group to the next engine down.
_Noreturn static inline void fep_doubt(enum fep_doubt reason) {
  __fep_end_run(FEP_UNSURE, reason);
}

// Leaves the whole test to the next engine down.
_Noreturn void __fep_abandon(enum fep_doubt reason);

// Whether the run is a group's and not the original's, and may take `shortcut`.
bool __fep_may_take(enum fep_shortcut shortcut);

// For the report: `shortcut` has just spared some work.
void __fep_count_shortcut(enum fep_shortcut shortcut);

// Changes with each step and each run.
uint64_t __fep_progress(void);

// Tells the supervisor that the engine is at work.
void __fep_report_life(void);

#endif
