#include "runtime/cases.h"

#include "runtime/frameworks/cxx_frameworks.h"
#include "runtime/frameworks/program_runs.h"
#include "runtime/frameworks/test_functions.h"
#include "runtime/record.h"
#include "runtime/text.h"

#pragma GCC visibility push(default)
int begin_case(const char *name) __asm__(FEP_CASE_BEGIN);
void end_case(int failed) __asm__(FEP_CASE_END);
void begin_in(const char *path, const char *name) __asm__(FEP_CASE_BEGIN_IN);
void on_event(const char *name,
              enum fep_case_event event) __asm__(FEP_CASE_EVENT);
#pragma GCC visibility pop

__attribute__((section(".data"))) static struct {
  bool is_observed;
  enum fep_case_kind kind; // Of those that are announced.
  uint64_t last_begun;     // The number of that case.
} cases;

void __fep_start_cases(char **environment) {
  const struct fep_session *session = __fep_state->session;
  cases.is_observed = (session->mode == FEP_RECORD || session->case_count) &&
                      !fep_value_of(environment, FEP_NO_CASES_VARIABLE "=");
  if (!cases.is_observed)
    return;
  cases.kind = __fep_listen_to_cxx_frameworks(__fep_state);
  __fep_watch_run(__fep_state, environment);
}

bool __fep_observes_cases(void) { return cases.is_observed; }

const struct fep_case_key *__fep_key_of(const char *name) {
  const struct fep_state *state = __fep_state;
  const struct fep_case_key *keys =
      fep_session_array(state, state->session->cases);
  const uint64_t digest = fep_case_digest(name);
  size_t low = 0, high = state->session->case_count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (keys[middle].digest == digest)
      return &keys[middle];
    if (keys[middle].digest < digest)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

static uint64_t number_of(const char *name) {
  const struct fep_case_key *key = __fep_key_of(name);
  return key ? key->number : 0;
}

void __fep_teach_ending(const struct fep_case_key *key, enum fep_case_kind kind,
                        uint64_t ending, const char *output_path) {
  if (key->kind == FEP_TO_LEARN)
    __fep_log_case(__fep_state,
                   (struct fep_case_record){.event = FEP_CASE_PASSES,
                                            .kind = kind,
                                            .slot = key->number,
                                            .ending = ending},
                   output_path);
}

void __fep_mark_case(struct fep_case_results *results, uint64_t number,
                     enum fep_case_event event) {
  uint8_t *marks = fep_case_marks(results);
  const bool begins = event != FEP_CASE_PREPARES && event < FEP_CASE_PASSES;
  uint8_t mark = (marks[number] & ~FEP_CASE_OPEN) | FEP_CASE_BEGUN;
  if (begins)
    mark |= FEP_CASE_OPEN;
  if (event == FEP_CASE_IS_NAMED)
    mark |= marks[0] & FEP_CASE_INFECTED;
  if (event == FEP_CASE_IS_CALLED)
    mark |= FEP_CASE_INFERRED;
  if (event == FEP_CASE_FAILS)
    mark |= FEP_CASE_FAILED;
  if (event == FEP_CASE_CRASHES)
    mark |= FEP_CASE_CRASHED;
  marks[number] = mark;
  marks[0] = 0;
  results->current = begins ? number : 0;
}

void __fep_enter_event(uint64_t number, enum fep_case_event event) {
  const struct fep_state *state = __fep_state;
  if (number > state->session->case_count)
    return;
  if (state->engine->mark_case)
    state->engine->mark_case(number, event);
  else
    __fep_mark_case(state->case_results, number, event);
}

void __fep_announce(const char *name, enum fep_case_event event) {
  if (!cases.is_observed)
    return;
  __fep_ignore_test_functions();
  struct fep_state *state = __fep_state;
  if (state->session->mode == FEP_RECORD) {
    __fep_record_case(state, name, event, cases.kind);
    return;
  }
  const uint64_t number = name                         ? number_of(name)
                          : event == FEP_CASE_PREPARES ? 0
                                                       : cases.last_begun;
  cases.last_begun = event < FEP_CASE_PASSES ? number : 0;
  __fep_enter_event(number, event);
  if (number && event >= FEP_CASE_FAILS &&
      state->session->shortcuts & FEP_STOP_AT_FAILURE &&
      state->engine->fail_now)
    state->engine->fail_now();
}

void __fep_begin_in_suite(const char *suite, const char *separator,
                          const char *name) {
  char whole[fep_length_of(suite) + fep_length_of(separator) +
             fep_length_of(name) + 1];
  fep_append(fep_append(fep_append(whole, suite), separator), name);
  __fep_announce(whole, FEP_CASE_BEGINS);
}

// Either text may be null. A case's name follows its program's and a slash, so
// it does without a first slash of its own.
void begin_in(const char *path, const char *name) {
  if (!name)
    name = "";
  if (path && *path)
    __fep_begin_in_suite(path + (*path == '/'), "", name);
  else
    __fep_announce(name + (*name == '/'), FEP_CASE_BEGINS);
}

void on_event(const char *name, enum fep_case_event event) {
  __fep_announce(name, event);
}

int begin_case(const char *name) {
  __fep_announce(name ? name : "", FEP_CASE_BEGINS);
  return true;
}

void end_case(int failed) {
  __fep_announce(NULL, failed ? FEP_CASE_FAILS : FEP_CASE_PASSES);
}
