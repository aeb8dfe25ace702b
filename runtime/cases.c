#include "runtime/cases.h"

#include "runtime/frameworks/googletest.h"
#include "runtime/record.h"
#include "runtime/text.h"

#pragma GCC visibility push(default)
int begin_case(const char *name) __asm__(FEP_CASE_BEGIN);
void end_case(int failed) __asm__(FEP_CASE_END);
#pragma GCC visibility pop

__attribute__((section(".data"))) static struct {
  bool is_observed;
  bool has_googletest;
  uint64_t last_begun; // The number of that case.
} cases;

void __fep_start_cases(char **environment) {
  const struct fep_session *session = __fep_state->session;
  cases.is_observed = (session->mode == FEP_RECORD || session->case_count) &&
                      !fep_value_of(environment, FEP_NO_CASES_VARIABLE "=");
  cases.has_googletest =
      cases.is_observed && __fep_listen_to_googletest(__fep_state);
}

bool __fep_observes_cases(void) { return cases.is_observed; }

// Returns 0 for a case that the original did not run.
static uint64_t number_of(const struct fep_state *state, const char *name) {
  const struct fep_case_key *keys =
      fep_session_array(state, state->session->cases);
  const uint64_t digest = fep_case_digest(name);
  size_t low = 0, high = state->session->case_count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (keys[middle].digest == digest)
      return keys[middle].number;
    if (keys[middle].digest < digest)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

void __fep_mark_case(struct fep_case_results *results, uint64_t number,
                     enum fep_case_event event) {
  uint8_t *marks = fep_case_marks(results);
  const bool begins = event == FEP_CASE_BEGINS || event == FEP_CASE_IS_NAMED;
  uint8_t mark = (marks[number] & ~FEP_CASE_OPEN) | FEP_CASE_BEGUN;
  if (begins)
    mark |= FEP_CASE_OPEN;
  if (event == FEP_CASE_IS_NAMED)
    mark |= marks[0] & FEP_CASE_INFECTED;
  if (event == FEP_CASE_FAILS)
    mark |= FEP_CASE_FAILED;
  if (event == FEP_CASE_CRASHES)
    mark |= FEP_CASE_CRASHED;
  marks[number] = mark;
  marks[0] = 0;
  results->current = begins ? number : 0;
}

void __fep_announce(const char *name, enum fep_case_event event) {
  if (!cases.is_observed)
    return;
  struct fep_state *state = __fep_state;
  if (state->session->mode == FEP_RECORD) {
    __fep_record_case(state, name, event, cases.has_googletest);
    return;
  }
  const uint64_t number = name                         ? number_of(state, name)
                          : event == FEP_CASE_PREPARES ? 0
                                                       : cases.last_begun;
  cases.last_begun = event < FEP_CASE_PASSES ? number : 0;
  if (number > state->session->case_count)
    return;
  if (state->engine->mark_case)
    state->engine->mark_case(number, event);
  else
    __fep_mark_case(state->case_results, number, event);
}

int begin_case(const char *name) {
  __fep_announce(name ? name : "", FEP_CASE_BEGINS);
  return true;
}

void end_case(int failed) {
  __fep_announce(NULL, failed ? FEP_CASE_FAILS : FEP_CASE_PASSES);
}
