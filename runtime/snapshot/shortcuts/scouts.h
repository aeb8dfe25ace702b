// A function that fills a table has many mutants that leave one entry changed,
// each another, and the rest of the run reads few entries.
//
// So a *scout* goes ahead of the original, with no mutant. Its state when the
// function returns is the landmark, and from there on its reads are watched. A
// group that returns in that state, but for bytes that the scout did not
// notice, ends as the scout did, unless the scout came to the group's site
// again.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_H

#include "runtime/snapshot/core/units.h"

// A group that had no more visits after `function` returned has survived, after
// `steps` more.
void __fep_count_long_way(struct fep_calls *function, int64_t steps);

bool __fep_is_scout_due(const struct fep_calls *function);

// The run that begins is a scout's, from a site of the original's.
void __fep_begin_scout(const struct fep_unit *unit,
                       const struct fep_site *site);
bool __fep_is_scouting(void);
void __fep_on_scouts_return(const struct fep_calls *function,
                            const struct fep_frame *frame);
void __fep_end_scout(struct fep_ending ending);

// Drops the landmark once the original has passed it.
void __fep_on_originals_return(const struct fep_calls *function);

// The group's variants are all at `site`, in `function`, which has just
// returned. May end the run.
void __fep_follow_scout(const struct fep_calls *function,
                        const struct fep_calls *site,
                        const struct fep_frame *frame);

#endif
