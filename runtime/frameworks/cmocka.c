// Announces the cases of cmocka. It runs a whole group in one call, and has no
// listeners. So the first function of each test is replaced by one that
// announces it.
//
// That function is given the address of a field of cmocka's own record of the
// test. The record says which test it is, and later how that ended.

#include "runtime/cases.h"
#include "runtime/machine.h"

// The type of a fixture. A test's own function returns nothing, but this type
// serves for it too, since cmocka takes no result from it.
typedef int cmocka_function(void **state);

// `struct CMUnitTest`.
struct cmocka_test {
  const char *name;
  cmocka_function *body, *setup, *teardown;
  void *initial_state;
};

// `struct CMUnitTestState`.
struct cmocka_record {
  const void *check_point;
  const struct cmocka_test *test;
  void *state;
  const char *message;
  enum { NOT_STARTED, PASSED, FAILED, BROKEN, SKIPPED } status;
};

typedef int cmocka_runner(const char *group, const struct cmocka_test *tests,
                          size_t count, cmocka_function *setup,
                          cmocka_function *teardown);

#pragma GCC visibility push(default)
// `proof_of_cmocka` is another of cmocka's functions. It is null if the program
// lacks cmocka, and `run` only borrows the name of cmocka's function.
int run_cmocka(cmocka_runner *run, const void *proof_of_cmocka,
               const char *name, const struct cmocka_test *tests, size_t count,
               cmocka_function *setup,
               cmocka_function *teardown) __asm__(FEP_CMOCKA_RUN);
#pragma GCC visibility pop

struct group {
  const struct cmocka_test *tests, *replaced;
  cmocka_function *teardown;
  const struct cmocka_record *running;
  int failures;
};
__attribute__((section(".data"))) static struct group *group;

static void end_test(bool has_failed) {
  group->running = NULL;
  group->failures += has_failed;
  __fep_announce(NULL, has_failed ? FEP_CASE_FAILS : FEP_CASE_PASSES);
}

static void end_running_test(void) {
  const struct cmocka_record *record = group->running;
  if (record)
    end_test(record->status != PASSED && record->status != SKIPPED);
}

static int begin_test(void **state) {
  end_running_test();
  group->running =
      (const struct cmocka_record *)((char *)state -
                                     offsetof(struct cmocka_record, state));
  const struct cmocka_test *test =
      &group->tests[group->running->test - group->replaced];
  __fep_announce(test->name, FEP_CASE_BEGINS);
  return (test->setup ? test->setup : test->body)(state);
}

static int end_group(void **state) {
  end_running_test();
  return group->teardown(state);
}

int run_cmocka(cmocka_runner *run, const void *proof_of_cmocka,
               const char *name, const struct cmocka_test *tests, size_t count,
               cmocka_function *setup, cmocka_function *teardown) {
  if (!proof_of_cmocka || !__fep_observes_cases())
    return run(name, tests, count, setup, teardown);
  struct cmocka_test replaced[count + 1];
  fep_copy(replaced, tests, count * sizeof *tests);
  for (struct cmocka_test *test = replaced; test < replaced + count; test++)
    if (test->setup)
      test->setup = begin_test;
    else if (test->body)
      test->body = begin_test;

  struct group own = {tests, replaced, teardown, NULL, 0}, *outer = group;
  group = &own;
  // With a teardown that the program did not give, cmocka would look for leaks.
  const int failures =
      run(name, replaced, count, setup, teardown ? end_group : NULL);
  // The records are gone, but the count tells how the last test ended.
  if (own.running)
    end_test(failures > own.failures);
  group = outer;
  return failures;
}
