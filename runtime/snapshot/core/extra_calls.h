// Extra calls: the functions that groups call and the original does not. Each
// function leaves a track when it is called.
//
// No restore undoes a track. A shortcut may end a group as another group of the
// same split ended, without making that group's calls. So the tracks of all the
// groups from one split of the original's run are reported together.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_EXTRA_CALLS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_EXTRA_CALLS_H

#include "runtime/snapshot/core/engine.h"

// Returns where the program is to leave its tracks.
uint8_t *__fep_start_extra_calls(const struct fep_session *session);

// Ascribes the new tracks since the last call to the site of `entry`, and
// clears them.
void __fep_note_extra_calls(uint32_t entry);

// All the extra calls that have been noted, for the report.
const struct fep_extra_call *__fep_extra_calls(uint64_t *count);

#endif
