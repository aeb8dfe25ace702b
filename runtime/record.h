// What the recording of a history does for cases.

#ifndef FEP_RUNTIME_RECORD_H
#define FEP_RUNTIME_RECORD_H

#include "runtime/session.h"

// Logs the event, and has probes go to a slot of the case while it runs.
void __fep_record_case(struct fep_state *state, const char *name,
                       enum fep_case_event event, bool is_of_googletest);

#endif
