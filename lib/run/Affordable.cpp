#include "run/Affordable.h"

#include <algorithm>

namespace fep {
namespace {

/// The times of the first runs of some tests.
struct SuiteTimes {
  double All = 0, Unchecked = 0, Longest = 0;

  SuiteTimes() = default;
  explicit SuiteTimes(const std::vector<TestCost> &Tests) {
    for (const TestCost &Each : Tests)
      add(Each);
  }

  void add(const TestCost &Each) {
    All += Each.Seconds;
    Unchecked += Each.IsChecked ? 0 : Each.Seconds;
    Longest = std::max(Longest, Each.Seconds);
  }

  /// A guess at the time until the first score. The runner runs the original on
  /// tests that take \p OfRunner, and then mutants on the unchecked ones.
  double untilScore(const TimeToSpend &With, double OfRunner) const {
    constexpr double RunsToCheck = 5, RunsOfBatch = 3;
    if (All == 0)
      return 0;
    return (RunsToCheck * Unchecked + RunsOfBatch * All) /
               std::min<double>(With.Jobs, All / Longest) +
           (With.ChecksRunner ? OfRunner + Unchecked : 0);
  }
};

} // namespace

bool TimeToSpend::paysForScore(const std::vector<TestCost> &Tests) const {
  const SuiteTimes Times(Tests);
  return Times.untilScore(*this, Times.All) <= Seconds;
}

bool TimeToSpend::paysForCoverage(const std::vector<TestCost> &Tests) const {
  constexpr double Margin = 1.2;
  return !ChecksRunner || Margin * SuiteTimes(Tests).All <= Seconds;
}

std::vector<size_t>
TimeToSpend::testsToPutLast(std::vector<TestCost> Tests) const {
  std::ranges::stable_sort(Tests, {}, [](const TestCost &Each) {
    return std::pair(!Each.IsChecked, Each.Seconds);
  });
  std::vector<size_t> Last;
  SuiteTimes Kept;
  bool RunsMeasuredCode = false;
  for (const TestCost &Each : Tests) {
    SuiteTimes With = Kept;
    With.add(Each);
    // A checked test has cells by now, so it is given up less readily.
    const double Room = Each.IsChecked ? Seconds : Seconds / 2;
    if (With.untilScore(*this, With.Unchecked) <= Room ||
        (Each.RunsMeasuredCode && !RunsMeasuredCode)) {
      Kept = With;
      RunsMeasuredCode |= Each.RunsMeasuredCode;
    } else {
      Last.push_back(Each.Test);
    }
  }
  return Last;
}

} // namespace fep
