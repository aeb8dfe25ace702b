// The shortcut `scouts`. A function that fills a table has many mutants that
// each leave another entry changed, so `endings` finds no two states alike. But
// the rest of the run reads few of the entries.
//
// So a *scout* runs ahead of the original, with no mutant. Its state when the
// function returns is the *landmark*. From there on, scouts_reads.h notes what
// the scout reads. A group that *follows* the scout ends as the scout did, with
// no further run. A group can follow if:
//
//   - its state at that return is the landmark, apart from bytes that made no
//     difference to the scout; and
//   - after the landmark, the scout never came to the group's site.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_H

#include "runtime/snapshot/core/units.h"

// hooks.h says when these are called.
void __fep_scouts_on_start(void);
void __fep_scouts_on_next_group(const struct fep_unit *unit,
                                const struct fep_site *site);
void __fep_scouts_on_return(fep_site_id function,
                            const struct fep_frame *frame);
void __fep_scouts_on_clock(void);
void __fep_scouts_on_handler(void);
bool __fep_scouts_on_fault(const siginfo_t *info, void *context);
void __fep_scouts_on_end(struct fep_ending ending);
void __fep_scouts_on_checkpoint(fep_site_id function, fep_site_id site,
                                const struct fep_frame *frame);
void __fep_scouts_on_survival(fep_site_id function, int64_t steps);

#endif
