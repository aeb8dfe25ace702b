// The cases of a test program, which fep.h and the frameworks announce. See
// contract/case_events.h.

#ifndef FEP_RUNTIME_CASES_H
#define FEP_RUNTIME_CASES_H

#include "runtime/session.h"

// `__fep_state` is set by then.
void __fep_start_cases(char **environment);
// Whether the session has any use for this process's cases.
bool __fep_observes_cases(void);

// With a null `name`, the event is of the case that this process last began.
void __fep_announce(const char *name, enum fep_case_event event);

// Enters an event into `results`.
void __fep_mark_case(struct fep_case_results *results, uint64_t number,
                     enum fep_case_event event);

#endif
