// The part of record.c that gives each case a history of its own.

#ifndef FEP_RUNTIME_RECORD_H
#define FEP_RUNTIME_RECORD_H

#include "runtime/session.h"

// Adds `record` to FEP_CASES_FILE, with the time and the fuel. `name` may be
// null.
void __fep_log_case(struct fep_state *state, struct fep_case_record record,
                    const char *name);

// Logs an announced case's event. While a case runs, probes go to a set that is
// the case's own, so that each case gets its own history.
void __fep_record_case(struct fep_state *state, const char *name,
                       enum fep_case_event event, enum fep_case_kind kind);

// Begins an inferred case. Returns a ticket for `__fep_record_ending`, or 0 if
// the case is not recorded.
uint32_t __fep_record_inferred(struct fep_state *state, const char *name,
                               enum fep_case_kind kind);
void __fep_record_ending(struct fep_state *state, uint32_t ticket,
                         enum fep_case_kind kind, uint64_t ending);

#endif
