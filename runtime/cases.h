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

// Returns null for a case that the original did not run.
const struct fep_case_key *__fep_key_of(const char *name);

// Reports an event of the case `name`. A null `name` stands for the case that
// this process last began.
void __fep_announce(const char *name, enum fep_case_event event);

// Like `__fep_announce` of FEP_CASE_BEGINS, for a case whose name is the three
// texts in a row.
void __fep_begin_in_suite(const char *suite, const char *separator,
                          const char *name);

// Enters an event of the case `number` into the results of this run.
void __fep_enter_event(uint64_t number, enum fep_case_event event);

// Whether the inferred case `key` is of this kind, or may be.
static inline bool fep_may_be(const struct fep_case_key *key,
                              enum fep_case_kind kind) {
  return key && (key->kind == kind || key->kind == FEP_TO_LEARN);
}

// Logs how an inferred case has ended, if its key asks for that. A call has no
// `output_path`.
void __fep_teach_ending(const struct fep_case_key *key, enum fep_case_kind kind,
                        uint64_t ending, const char *output_path);

// Enters an event of the case `number` into `results`.
void __fep_mark_case(struct fep_case_results *results, uint64_t number,
                     enum fep_case_event event);

#endif
