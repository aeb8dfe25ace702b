// Announces the cases of GoogleTest. The framework tells its listeners of each
// case through one object, and two of that object's virtual functions are
// replaced.

#include "runtime/cases.h"
#include "runtime/frameworks/cxx_frameworks.h"

// libstdc++'s `std::string`.
struct string {
  const char *text;
  size_t size;
  char room[16];
};

// How `testing::TestInfo` starts.
struct test_info {
  struct string suite, name;
};

typedef void event(void *repeater, const struct test_info *test);

enum { TABLE, ON_START, ON_END, FATAL, NONFATAL, DEATH_FLAG, SYMBOL_COUNT };

static const char *const symbol_names[] = {
    [TABLE] = "_ZTVN7testing8internal17TestEventRepeaterE",
    [ON_START] =
        "_ZN7testing8internal17TestEventRepeater11OnTestStartERKNS_8TestInfoE",
    [ON_END] =
        "_ZN7testing8internal17TestEventRepeater9OnTestEndERKNS_8TestInfoE",
    [FATAL] = "_ZN7testing4Test15HasFatalFailureEv",
    [NONFATAL] = "_ZN7testing4Test18HasNonfatalFailureEv",
    // The tag `cxx11` in this name shows that strings have the layout above.
    [DEATH_FLAG] = "_ZN7testing35FLAGS_gtest_internal_run_death_testB5cxx11E"};

// Before release 1.12.
#define OLD_DEATH_FLAG                                                         \
  "_ZN7testing8internal35FLAGS_gtest_internal_run_death_testB5cxx11E"

__attribute__((section(".data"))) static struct fep_range found[SYMBOL_COUNT];

static void on_start(void *repeater, const struct test_info *test) {
  // A death test may start the program again, as a part of its case.
  if (((const struct string *)found[DEATH_FLAG].start)->size == 0)
    __fep_begin_in_suite(test->suite.text, ".", test->name.text);
  ((event *)found[ON_START].start)(repeater, test);
}

static void on_end(void *repeater, const struct test_info *test) {
  ((event *)found[ON_END].start)(repeater, test);
  bool (*const has_fatal_failure)(void) = (bool (*)(void))found[FATAL].start;
  bool (*const has_other_failure)(void) = (bool (*)(void))found[NONFATAL].start;
  __fep_announce(NULL, has_fatal_failure() || has_other_failure()
                           ? FEP_CASE_FAILS
                           : FEP_CASE_PASSES);
}

bool __fep_listen_to_googletest(const struct fep_executable *program) {
  for (size_t i = 0; i < SYMBOL_COUNT; i++)
    if (!__fep_locate(program, symbol_names[i], &found[i]) &&
        !(i == DEATH_FLAG && __fep_locate(program, OLD_DEATH_FLAG, &found[i])))
      return false;
  __fep_replace_virtual(found[TABLE], found[ON_START], (uint64_t)on_start);
  __fep_replace_virtual(found[TABLE], found[ON_END], (uint64_t)on_end);
  return true;
}
