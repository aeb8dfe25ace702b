// Announces the cases of Check. A case begins in a checked fixture of ours,
// which runs before the user's. The case gets its name when its function
// starts.
//
// A case that fails never returns, and its process may be gone. So the results
// are taken from the runner, once that has run them all.

#include "runtime/cases.h"
#include <stdlib.h>

#pragma weak free

// Check's `struct TestResult`.
struct check_result {
  enum { PASS = 1, FAILURE, ERROR } type;
  int context;
  const char *file;
  int line, iteration, duration;
  const char *group, *name;
};

typedef void fixture(void);
typedef void fixture_adder(void *group, fixture *setup, fixture *teardown);
typedef struct check_result **result_lister(void *runner);
typedef int result_counter(void *runner);
typedef const char *group_namer(const struct check_result *result);

#pragma GCC visibility push(default)
// Check's functions are null in a harness that only borrows some of its names.
void on_created(void *group, fixture_adder *add_fixture,
                group_namer *group_of) __asm__(FEP_CHECK_CREATED);
void on_named(const char *name) __asm__(FEP_CHECK_NAMED);
void on_ran(void *runner, result_lister *list, result_counter *count,
            group_namer *group_of) __asm__(FEP_CHECK_RAN);
#pragma GCC visibility pop

static void prepare(void) { __fep_announce(NULL, FEP_CASE_PREPARES); }
static void pass(void) { __fep_announce(NULL, FEP_CASE_PASSES); }

void on_created(void *group, fixture_adder *add_fixture,
                group_namer *group_of) {
  if (group && add_fixture && group_of && __fep_observes_cases())
    add_fixture(group, prepare, pass);
}

void on_named(const char *name) { __fep_announce(name, FEP_CASE_IS_NAMED); }

void on_ran(void *runner, result_lister *list, result_counter *count,
            group_namer *group_of) {
  if (!runner || !list || !count || !group_of || !__fep_observes_cases())
    return;
  struct check_result **results = list(runner);
  for (int i = 0; i < count(runner); i++) {
    const struct check_result *each = results[i];
    if (each->group == group_of(each) && each->name)
      __fep_announce(each->name, each->type == PASS    ? FEP_CASE_PASSES
                                 : each->type == ERROR ? FEP_CASE_CRASHES
                                                       : FEP_CASE_FAILS);
  }
  if (free)
    free((void *)results);
}
