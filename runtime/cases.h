// The cases of a test program, which fep.h and the frameworks announce. See
// contract/case_events.h. runtime/frameworks/README.md says how to add a
// framework.

#ifndef FEP_RUNTIME_CASES_H
#define FEP_RUNTIME_CASES_H

#include "runtime/session.h"

// Call it once, after `__fep_state` is set.
void __fep_start_cases(char **environment);
// Whether the session has any use for this process's cases.
bool __fep_observes_cases(void);

// Reports an event of the case `name`. A null `name` stands for the case that
// this process last began.
void __fep_announce(const char *name, enum fep_case_event event);

// Enters an event of the case `number` into `results`.
void __fep_mark_case(struct fep_case_results *results, uint64_t number,
                     enum fep_case_event event);

#endif
