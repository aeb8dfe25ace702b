// A project's tests, as its own runner knows them. Runners.h finds them, and
// says how to add a runner.
//
// fep starts a test directly where it can, which is far quicker than going by
// the runner. But the runner has the last word. fep checks the direct runs
// against it, and leaves to it the tests that cannot be started directly.

#ifndef FEP_PROJECT_TESTRUNNER_H
#define FEP_PROJECT_TESTRUNNER_H

#include "model/Test.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>

namespace fep {

/// The `ListedTest::SetAside` of a test that fep has run once, for its files.
inline constexpr const char *OnlyPrepares = "it only prepares other tests";

/// A test that is some lines of a recipe has a name of three parts: the target,
/// this text, and its first command. Its `Test::Line` has all those lines.
inline constexpr const char *GroupSeparator = ": ";

struct ListedTest {
  /// The command by which fep starts the test itself.
  Test Direct;
  /// A label that is equal for tests which their runner treats alike. If one of
  /// them turns out to need the runner, all of them go by it.
  std::string Kind = {};
  /// What the runner does for this test that fep cannot, as a clause such as
  /// "it has RESOURCE_GROUPS". Unless this is "", the test goes by the runner.
  std::string Unmodelled = {};
  /// The test's output can make it pass, whatever its exit status.
  bool OutputMayExcuse = false;
  /// The runner fails the test after this long.
  std::optional<double> TimeoutSeconds = {};
  /// `TestRunner::Only` can run just this test and those that it needs. If not
  /// set, that command may run others too.
  bool RunsAlone = true;
  /// Why the test needs no measuring, as a clause such as "it only prepares
  /// other tests", or "".
  std::string SetAside = {};
  /// The test was stopped after `CheckoutRequest::SlowSeconds`, or may need the
  /// files of one that was.
  bool IsSlow = false;
};

struct TestRunner {
  std::vector<ListedTest> Tests;
  /// The project's own command for all the tests. There is none if `Tests` are
  /// such commands themselves, as those of fep.toml may be.
  std::optional<Test> Whole = {};
  /// Given indices into `Tests`, returns a command that has the runner run
  /// those tests, and any that they need. It is set whenever `Whole` is.
  std::function<Test(llvm::ArrayRef<size_t>)> Only = {};
};

} // namespace fep

#endif
