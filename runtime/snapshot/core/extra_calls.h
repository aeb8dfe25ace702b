// The functions that groups call and the original does not.
//
// No restore undoes a track. Groups share the rest of a run only with others of
// their split, so tracks are told apart by the split of the original's run that
// they came from, and no further.

#ifndef FEP_RUNTIME_SNAPSHOT_CORE_EXTRA_CALLS_H
#define FEP_RUNTIME_SNAPSHOT_CORE_EXTRA_CALLS_H

#include "runtime/snapshot/core/engine.h"

// Returns where the program is to leave its tracks.
uint8_t *__fep_start_extra_calls(const struct fep_session *session);

// Ascribes those since the last call to the site of `entry`.
void __fep_note_extra_calls(uint32_t entry);

const struct fep_extra_call *__fep_extra_calls(uint64_t *count);

#endif
