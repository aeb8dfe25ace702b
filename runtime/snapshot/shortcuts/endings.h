// Groups that part at one site often leave its function in the same state: the
// original's, say. If the first of them never came to the site again, the rest
// of its run had no mutant in it, and the others end as it did.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_ENDINGS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_ENDINGS_H

#include "runtime/snapshot/core/units.h"

// The original has come to a split. Nothing from before it applies.
void __fep_forget_endings(void);

// A run begins at `site`, after `returns` of `function`. That is null unless
// the group has one site.
void __fep_begin_trail(struct fep_calls *function, const struct fep_calls *site,
                       uint64_t returns);
uint64_t __fep_returns_on_trail(void);

// The group is at its site.
void __fep_break_trail(void);

// May end the run, as another ended from this state.
void __fep_mark_trail(struct fep_calls *function,
                      const struct fep_frame *frame);

void __fep_end_trail(struct fep_ending ending);

#endif
