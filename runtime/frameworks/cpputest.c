// Announces the cases of CppUTest. Its `TestResult` is told when each case
// starts, fails and ends, even if the case has a process of its own.

#include "runtime/cases.h"
#include "runtime/frameworks/cxx_frameworks.h"

// How `UtestShell` starts.
struct shell {
  const void *table;
  const char *group, *name;
};

typedef void method(void *result, const void *argument);

enum { TABLE, STARTED, FAILED, ENDED, SYMBOL_COUNT };

static const char *const symbol_names[] = {
    [TABLE] = "_ZTV10TestResult",
    [STARTED] = "_ZN10TestResult18currentTestStartedEP10UtestShell",
    [FAILED] = "_ZN10TestResult10addFailureERK11TestFailure",
    [ENDED] = "_ZN10TestResult16currentTestEndedEP10UtestShell"};

__attribute__((section(".data"))) static struct fep_range found[SYMBOL_COUNT];
__attribute__((section(".data"))) static struct {
  // That of the running case. A case may run tests with a result of its own.
  const void *result;
  bool has_failed;
} running;

static void on_start(void *result, const struct shell *test) {
  if (!running.result) {
    running.result = result;
    running.has_failed = false;
    __fep_begin_in_suite(test->group, ".", test->name);
  }
  ((method *)found[STARTED].start)(result, test);
}

static void on_failure(void *result, const void *failure) {
  running.has_failed |= result == running.result;
  ((method *)found[FAILED].start)(result, failure);
}

static void on_end(void *result, const struct shell *test) {
  ((method *)found[ENDED].start)(result, test);
  if (result != running.result)
    return;
  running.result = NULL;
  __fep_announce(NULL, running.has_failed ? FEP_CASE_FAILS : FEP_CASE_PASSES);
}

void __fep_listen_to_cpputest(const struct fep_executable *program) {
  for (size_t i = 0; i < SYMBOL_COUNT; i++)
    if (!__fep_locate(program, symbol_names[i], &found[i]))
      return;
  __fep_replace_virtual(found[TABLE], found[STARTED], (uint64_t)on_start);
  __fep_replace_virtual(found[TABLE], found[FAILED], (uint64_t)on_failure);
  __fep_replace_virtual(found[TABLE], found[ENDED], (uint64_t)on_end);
}
