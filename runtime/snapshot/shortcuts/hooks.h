// The only file through which the rest of the engine calls the shortcuts. The
// engine gives the same verdicts without them, only more slowly.
//
// Each hook is an event, and has one line for each shortcut that needs the
// event. The hooks are inlined, so they cost nothing themselves.
//
// To read a shortcut, start at its header. To remove one, delete the files
// whose names start with its name, and the lines here that have its name. Only
// `scouts` builds on another, `endings`. To add one, give it a flag in
// contract/protocol.h, a name in lib/engine/Shortcuts.cpp, an area in
// core/engine.h, and its lines here.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_HOOKS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_HOOKS_H

#include "runtime/snapshot/core/own_memory.h"
#include "runtime/snapshot/core/units.h"
#include "runtime/snapshot/shortcuts/calls.h"
#include "runtime/snapshot/shortcuts/endings.h"
#include "runtime/snapshot/shortcuts/formats.h"
#include "runtime/snapshot/shortcuts/hangs.h"
#include "runtime/snapshot/shortcuts/plans.h"
#include "runtime/snapshot/shortcuts/scouts.h"

// A hook must still compile when it has no lines left.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-parameter"

// Setting up.

// The engine takes over the process. A shortcut may use the free part of
// `scratch`, but only until the current run ends or splits.
static inline void fep_hook_start(const struct fep_scratch *scratch) {
  __fep_formats_on_start();
  __fep_plans_on_start();
  __fep_hangs_on_start(scratch);
  __fep_endings_on_start();
  __fep_scouts_on_start();
}

// The program has loaded `unit`, whose callbacks a shortcut may set.
static inline void fep_hook_unit(struct fep_unit *unit) {
  __fep_endings_on_unit(unit);
  __fep_formats_on_unit(unit);
}

// The life of a run.

// The program is at a site whose latch is open. `unit` and `site` have not been
// checked for damage yet. Returns the visit's result if a shortcut has done the
// site's work, and otherwise a negative number.
static inline int32_t fep_hook_visit(const struct fep_unit *unit, uint32_t site,
                                     uint64_t *operands) {
  int32_t choice = -1;
  __fep_endings_on_visit();
  choice = __fep_plans_on_visit(unit, site, operands);
  return choice;
}

// The core is about to evaluate `entries`, the variants of `group` at a site.
static inline void fep_hook_evaluation(const struct fep_evaluation *e,
                                       const struct fep_group *group,
                                       const uint32_t *entries, size_t count) {
  __fep_plans_on_evaluation(e, group, entries, count);
}

// The current run has been saved, and will wait at `site` for some groups.
static inline void fep_hook_split(const struct fep_unit *unit,
                                  const struct fep_site *site) {
  __fep_endings_on_split(unit, site);
}

// The original waits at `site`, and another group is about to start from there.
// A shortcut may call `__fep_run_ahead` first.
static inline void fep_hook_next_group(const struct fep_unit *unit,
                                       const struct fep_site *site) {
  __fep_scouts_on_next_group(unit, site);
}

// A run starts or goes on, from the split that was made at the depth `split`.
static inline void fep_hook_run(enum fep_run_kind kind, size_t split) {
  __fep_hangs_on_run(kind);
  __fep_endings_on_run(kind, split);
  __fep_plans_on_run();
}

// The run has come to a pause that a shortcut asked for. It has steps left.
static inline void fep_hook_pause(const struct fep_frame *frame) {
  __fep_hangs_on_pause(frame);
}

// A function's schema has returned. Only a unit whose `leave` is set says so.
static inline void fep_hook_return(fep_site_id function,
                                   const struct fep_frame *frame) {
  __fep_endings_on_return(function, frame);
  __fep_scouts_on_return(function, frame);
}

// The program reads a clock.
static inline void fep_hook_clock(void) {
  __fep_scouts_on_clock();
  __fep_endings_on_clock();
}

// One of the program's signal handlers is about to be called.
static inline void fep_hook_handler(void) { __fep_scouts_on_handler(); }

// A run other than the original's has ended. Memory is not restored yet.
static inline void fep_hook_end(struct fep_ending ending) {
  __fep_scouts_on_end(ending);
  __fep_endings_on_end(ending);
  __fep_formats_on_end();
}

// Signals. `context` is the handler's third argument.

// A system call has raised SIGSYS. Returns true if a shortcut has sent the call
// on its way to the modelled kernel.
static inline bool fep_hook_system_call(void *context) {
  bool is_sent = false;
  is_sent = is_sent || __fep_calls_on_system_call(context);
  return is_sent;
}

// An instruction has raised a signal, other than by writing to a cold page.
// Returns true if a shortcut caused the signal, and the run can go on.
static inline bool fep_hook_fault(const siginfo_t *info, void *context) {
  bool is_answered = false;
  is_answered = is_answered || __fep_scouts_on_fault(info, context);
  is_answered = is_answered || __fep_plans_on_fault(info, context);
  return is_answered;
}

// The run is about to end as a crash. A shortcut that may be to blame can
// doubt the run instead.
static inline void fep_hook_crash(const void *context) {
  __fep_endings_on_crash(context);
}

// The last two hooks are called by endings.c, and not by the core.

// A group whose variants are all at `site` is at its first checkpoint since its
// last visit, because `function` has returned. Memory has been scanned.
static inline void fep_hook_checkpoint(fep_site_id function, fep_site_id site,
                                       const struct fep_frame *frame) {
  __fep_scouts_on_checkpoint(function, site, frame);
}

// That group has exited with the original's output, `steps` after that
// checkpoint.
static inline void fep_hook_survival(fep_site_id function, int64_t steps) {
  __fep_scouts_on_survival(function, steps);
}

#pragma clang diagnostic pop

#endif
