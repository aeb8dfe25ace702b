// A project's tests, as its own runner knows them.
//
// fep starts a test directly where it can, which is far quicker. The runner has
// the last word: it checks that road, and takes the tests that cannot go by it.

#ifndef FEP_PROJECT_TESTRUNNER_H
#define FEP_PROJECT_TESTRUNNER_H

#include "model/Test.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>

namespace fep {

struct ListedTest {
  Test Direct;
  /// Tests of one kind are treated alike by their runner.
  std::string Kind = {};
  /// What the runner does for it that fep does not, as a clause; or "".
  std::string Unmodelled = {};
  /// Its output can make it pass, whatever its exit status.
  bool OutputMayExcuse = false;
  /// The runner fails it after so long.
  std::optional<double> TimeoutSeconds = {};
  /// Otherwise `TestRunner::Only` may run more than it and what it needs.
  bool RunsAlone = true;
};

struct TestRunner {
  std::vector<ListedTest> Tests;
  /// The project's own command. None if `Tests` are such commands themselves.
  std::optional<Test> Whole = {};
  /// With `Whole`, a command that has the runner run these of `Tests`, and what
  /// it cannot run them without.
  std::function<Test(llvm::ArrayRef<size_t>)> Only = {};
};

} // namespace fep

#endif
