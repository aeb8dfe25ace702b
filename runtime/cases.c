// The cases of a test program, which fep.h and passes/Cases.cpp announce.
//
// A session that wants one lets the earlier ones run with no mutant, starts at
// its beginning, and ends the process with its result. A stand-alone mutant
// cannot be switched off, so there the other cases are skipped.

#include "runtime/machine.h"
#include "runtime/session.h"
#include <fcntl.h>

// cmocka's `struct CMUnitTest`.
struct cmocka_test {
  const char *name;
  void *functions_and_state[4];
};

typedef int cmocka_runner(const char *group, const struct cmocka_test *tests,
                          size_t count, void *setup, void *teardown);

#pragma GCC visibility push(default)
int begin_case(const char *name) __asm__(FEP_CASE_BEGIN);
void end_case(int failed) __asm__(FEP_CASE_END);
void end_case_by(int (*count_failures)(void)) __asm__(FEP_CASE_END_BY);
int offer_case(const char *name) __asm__(FEP_CASE_OFFER);
int run_cmocka(cmocka_runner *run, const char *group,
               const struct cmocka_test *tests, size_t count, void *setup,
               void *teardown) __asm__(FEP_CMOCKA_RUN);
#pragma GCC visibility pop

__attribute__((section(".data"))) static struct {
  uint32_t announced;
  uint32_t only; // With no session.
  bool is_in_wanted;
} cases;

void __fep_run_only_case(const char *number) {
  for (; number && *number; number++)
    cases.only = 10 * cases.only + (uint32_t)(*number - '0');
}

// The programs that a script starts would each count from one.
static bool is_first_process(const struct fep_state *state) {
  return fep_splits(state->session) ||
         FEP_SYSCALL(getppid) == state->session->supervisor;
}

// The number of the case that this process is here for, or 0.
static uint32_t wanted(void) {
  const struct fep_state *state = __fep_state;
  if (!state)
    return cases.only;
  return state->session->wanted_case && is_first_process(state)
             ? state->session->wanted_case
             : 0;
}

static void record_name(const struct fep_state *state, const char *name) {
  const int file =
      __fep_open(state, FEP_CASES_FILE, "", O_WRONLY | O_CREAT | O_APPEND);
  long size = 0;
  while (name[size++]) {
  }
  if (FEP_SYSCALL(write, file, name, size) != size)
    state->session->failed = 1;
  FEP_SYSCALL(close, file);
}

// Returns whether the case is wanted, as all are if none is singled out.
int offer_case(const char *name) {
  struct fep_state *state = __fep_state;
  const uint32_t number = wanted();
  if (number == 0) {
    if (state && state->session->mode == FEP_RECORD && is_first_process(state))
      record_name(state, name ? name : "");
    return true;
  }
  if (++cases.announced != number)
    return false;
  cases.is_in_wanted = true;
  if (state)
    __fep_enter_case(state);
  return true;
}

int begin_case(const char *name) { return offer_case(name) || __fep_state; }

void end_case(int failed) {
  if (cases.is_in_wanted)
    fep_exit_as_program(failed != 0);
}

void end_case_by(int (*count_failures)(void)) {
  if (cases.is_in_wanted)
    end_case(count_failures());
}

// The library runs a group in one call, so a case becomes a group of one.
int run_cmocka(cmocka_runner *run, const char *group,
               const struct cmocka_test *tests, size_t count, void *setup,
               void *teardown) {
  const bool splits = wanted() != 0;
  for (size_t i = 0; i < count; i++)
    if (tests[i].name && begin_case(tests[i].name) && splits)
      end_case(run(group, &tests[i], 1, setup, teardown));
  return splits ? 0 : run(group, tests, count, setup, teardown);
}
