// The part of record.c that cases.c calls while a history is recorded.

#ifndef FEP_RUNTIME_RECORD_H
#define FEP_RUNTIME_RECORD_H

#include "runtime/session.h"

// Logs the event. While a case runs, probes go to a set that is the case's own,
// so that each case gets its own history.
void __fep_record_case(struct fep_state *state, const char *name,
                       enum fep_case_event event, bool is_of_googletest);

#endif
