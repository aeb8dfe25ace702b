// The shortcut `endings`. Groups that part at one site often leave its function
// in the same state, such as the original's. If the first of those groups never
// came to the site again, the rest of its run had no mutant in it. So the other
// groups must end as it did, and need not run on.
//
// A *checkpoint* is a digest of a run's state, taken when a function returns.
// When a run ends, each checkpoint since its last visit goes into a table, with
// the run's ending. A later run that comes to one of them takes that ending.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_ENDINGS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_ENDINGS_H

#include "runtime/snapshot/core/units.h"

// hooks.h says when these are called.
void __fep_endings_on_start(void);
void __fep_endings_on_unit(struct fep_unit *unit);
void __fep_endings_on_visit(void);
void __fep_endings_on_split(const struct fep_unit *unit,
                            const struct fep_site *site);
void __fep_endings_on_run(enum fep_run_kind kind, size_t split);
void __fep_endings_on_return(fep_site_id function,
                             const struct fep_frame *frame);
void __fep_endings_on_clock(void);
void __fep_endings_on_crash(const void *context);
void __fep_endings_on_end(struct fep_ending ending);

// The returns of one function, counted from the start of the program.
struct fep_returns {
  uint64_t count; // In the original's run so far.
  // The return that followed the last visit of the function's latest survivor.
  // The next group probably makes no visit after that return either.
  uint64_t due;
};

const struct fep_returns *__fep_returns_of(fep_site_id function);

#endif
