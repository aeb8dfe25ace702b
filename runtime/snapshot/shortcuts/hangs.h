// The shortcut `hangs`. A run that has the same memory at the same place twice
// would use up any budget, so it is ended at once.
//
// From time to time, the shortcut *watches* a run: for a while, it pauses the
// run at each step, and compares its memory with a snapshot. The gaps between
// watches grow, so a long run that is not endless loses little.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_HANGS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_HANGS_H

#include "runtime/snapshot/core/own_memory.h"

// hooks.h says when these are called.
void __fep_hangs_on_start(const struct fep_scratch *scratch);
void __fep_hangs_on_run(enum fep_run_kind kind);
void __fep_hangs_on_pause(const struct fep_frame *frame);

#endif
