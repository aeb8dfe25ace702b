// The snapshot engine. Where mutants part from a run, it saves the program's
// memory, runs each group to its end in the same process, and puts the memory
// back. No system call of the program reaches the kernel unseen.
// docs/snapshots.md follows one program through all of this.
//
//   core/       the runs, and the snapshots of memory; start at runs.c
//   kernel/     the modelled kernel; start at system_calls.c
//   shortcuts/  optional ways to save work; start at hooks.h
//   search/     many inputs in one process, for `fep generate`
//   processor/  all that depends on x86-64
//
// A mutant can write anywhere that it has a pointer to. So the engine keeps its
// state and its stacks at a fixed, far address that the program never holds,
// and reads no variable of its own from the program's memory. In particular, it
// has no ordinary static variables: see FEP_STATE.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_ENGINE_H
#define FEP_RUNTIME_SNAPSHOT_CORE_ENGINE_H

#include "runtime/session.h"
#include "runtime/snapshot/processor/processor.h"

// Each source file that has state keeps it in an area of its own.
enum fep_area {
  FEP_RUNS_AREA,
  FEP_UNITS_AREA,
  FEP_MEMORY_AREA,
  FEP_HEAP_AREA,
  FEP_REAL_FILES_AREA,
  FEP_NAMES_AREA,
  FEP_FILES_AREA,
  FEP_FILE_MAPS_AREA,
  FEP_FORECASTS_AREA,
  FEP_TRAPS_AREA,
  FEP_EXTRA_CALLS_AREA,
  FEP_CASES_AREA,
  FEP_CODEGEN_AREA,
  FEP_CALLS_AREA,
  FEP_HANGS_AREA,
  FEP_FORMATS_AREA,
  FEP_ENDINGS_AREA,
  FEP_PLANS_AREA,
  FEP_SCOUTS_AREA,
  FEP_SCOUTS_READS_AREA,
  FEP_SEARCH_AREA,
  FEP_NOTES_AREA,
  FEP_FEATURES_AREA,
  FEP_AREA_COUNT
};

enum { FEP_AREA_SIZE = 1 << 20 };

// Defines `self`, which points to the file's state. The state starts as zeros,
// and no restore undoes a change to it.
#define FEP_STATE(area, type)                                                  \
  _Static_assert(sizeof(type) <= FEP_AREA_SIZE, "it fits its area");           \
  static type *const self = (type *)(FEP_ENGINE_BASE + FEP_PAGE_SIZE +         \
                                     (uint64_t)(area) * FEP_AREA_SIZE)

// The epoch is the depth plus one, and must fit in a byte.
enum { FEP_MAX_DEPTH = 250 };

// The core's state that inline functions use. It lies before the areas.
struct fep_core {
  uint64_t mapped_end; // The end of the engine's own memory.
  // How many runs are waiting at a split. It is 0 while the original runs.
  size_t depth;
  int64_t spare_steps; // The steps of the budget that are not in the fuel.
  uint32_t shortcuts;  // The fep_shortcut flags that are on.
  uint64_t shortcuts_taken[FEP_SHORTCUT_KINDS];
  int process; // The id that the program is told.
  bool is_forecasting;
  bool is_searching;
  bool seeks_gaps; // The search wants the features of the original's visits.
  int64_t left_at_usual_end; // The steps that the original leaves unused.
  bool has_written_files;    // Any run has, in the model.
  bool has_told_time;        // To any run.
  // For how long a run may take no step, or sleep.
  uint32_t patience_ms;
  // The last system call of the program, and the last path that it opened.
  int64_t last_call;
  uint64_t last_path;
};

static struct fep_core *const fep_core = (struct fep_core *)FEP_ENGINE_BASE;
static struct fep_clock *const fep_clock = (struct fep_clock *)FEP_CLOCK_PAGE;

enum fep_run_kind {
  FEP_WITHOUT_MUTANTS, // The original's run, or one from `__fep_run_ahead`.
  FEP_AT_ONE_SITE,     // A group whose variants are all at its split's site.
  FEP_AT_MANY_SITES,   // A group with a mutant that has several variants.
};

// These end the current run, restore the innermost snapshot, and go on with the
// next run. The end of the original's run is the end of the process.
_Noreturn void __fep_end_run(enum fep_ending_kind kind, int value);
_Noreturn void __fep_end_run_as(struct fep_ending ending);

// Ends the current run with no verdict. Its group goes to a slower engine, and
// so does the whole test if the run is the original's.
_Noreturn static inline void fep_doubt(enum fep_doubt reason) {
  __fep_end_run(FEP_UNSURE, reason);
}

// Leaves the whole test to a slower engine, whichever run is the current one.
_Noreturn void __fep_abandon(enum fep_doubt reason);

// Starts a run with no mutant from the split where the original waits. The run
// gives no verdict, and the split's next group follows it. Only the hook
// `fep_hook_next_group` may call this.
_Noreturn void __fep_run_ahead(void);

// For a search. Makes the current run a new one of the original, with the
// mutants `group` and `budget` steps. It is known to take `usual_steps`, or 0.
void __fep_renew_original(struct fep_group group, int64_t budget,
                          int64_t usual_steps);
// Returns how the mutant of `entry` has ended beside that run, and forgets it.
struct fep_ending __fep_take_ending(uint32_t entry);

// Whether `shortcut` is on and the current run may take it. The original's run
// may not.
static inline bool fep_may_take(enum fep_shortcut shortcut) {
  return fep_core->depth > 0 && fep_core->shortcuts & shortcut;
}

// Notes, for the report, that `shortcut` has just spared some work.
static inline void fep_count_shortcut(enum fep_shortcut shortcut) {
  fep_core->shortcuts_taken[__builtin_ctz(shortcut)]++;
}

// The clocks of the runs. See runtime/timeline.h.
struct fep_timeline *__fep_timeline(void);

// A number that changes with each step and each run.
uint64_t __fep_progress(void);

// Tells the supervisor that the engine is at work.
void __fep_report_life(void);

#endif
