// Decides what the rest of a budget can pay for, once the tests' histories have
// shown how long each test takes.
//
// Before the first score, a test runs about eight more times: for its checks,
// for the check of its runner, and for the first batch of mutants. Many tests
// that are each quick enough can so use up a budget, and leave no result.

#ifndef FEP_RUN_AFFORDABLE_H
#define FEP_RUN_AFFORDABLE_H

#include <vector>

namespace fep {

struct TestCost {
  /// The test's index.
  std::size_t Test = 0;
  /// The time of its first run.
  double Seconds = 0;
  /// An earlier run has made its checks.
  bool IsChecked = false;
  bool RunsMeasuredCode = false;
};

struct TimeToSpend {
  double Seconds = 0;
  unsigned Jobs = 1;
  /// The tests have a runner that is yet to be checked, and that runs them one
  /// after another.
  bool ChecksRunner = false;

  bool paysForScore(const std::vector<TestCost> &Tests) const;
  /// Whether the time is enough to show that the histories lack nothing. Code
  /// that none of them has is then uncovered.
  bool paysForCoverage(const std::vector<TestCost> &Tests) const;
  /// The indices of the tests to put last, so that the others give a score in
  /// half of the time. The quickest stay, and one that runs measured code.
  std::vector<std::size_t> testsToPutLast(std::vector<TestCost> Tests) const;
};

} // namespace fep

#endif
