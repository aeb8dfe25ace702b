// Writes the log of a search.

#ifndef FEP_RUNTIME_SNAPSHOT_SEARCH_NOTES_H
#define FEP_RUNTIME_SNAPSHOT_SEARCH_NOTES_H

#include "contract/search.h"
#include <stdbool.h>

void __fep_start_notes(int log);

// Adds a note to the current trial. `entry` may be FEP_NO_INDEX.
void __fep_note(enum fep_note_kind kind, uint32_t entry, uint64_t a,
                uint64_t b);
bool __fep_has_notes(void);

// Writes a trial with the notes since the last one.
void __fep_log_trial(uint32_t input, struct fep_ending original);

#endif
