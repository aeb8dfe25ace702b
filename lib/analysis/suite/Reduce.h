// Shrinks a cover problem without changing its optimum.

#ifndef FEP_ANALYSIS_SUITE_REDUCE_H
#define FEP_ANALYSIS_SUITE_REDUCE_H

#include "analysis/suite/Cover.h"

namespace fep {

/// What is left to decide, with its tests numbered afresh. Each requirement
/// needs a hit and has tests enough, and each of those has a positive cost.
struct Core {
  std::vector<double> Costs;
  std::vector<Requirement> Requirements;
  /// Each test's number in the whole problem.
  std::vector<unsigned> Origins;
  /// Tests of the whole problem that are in the suite already.
  std::vector<unsigned> Taken;

  /// For each test, the requirements that it meets.
  std::vector<llvm::BitVector> requirementsByTest() const;
  double costOf(const llvm::BitVector &Tests) const;
  bool isCoveredBy(const llvm::BitVector &Tests) const;
};

/// Some of a core's tests, and what is proven of the cheapest cover.
struct PartCover {
  llvm::BitVector Tests;
  double LowerBound = 0;
  bool Optimal = false;
};

/// Takes the tests that are free or must be kept, and numbers none afresh.
Core takeGiven(CoverProblem Problem);

/// A requirement is implied by one that needs as many hits from a subset of
/// its tests. Of the rest, those with fewest tests come first.
void dropImpliedRequirements(Core &Left);

/// Takes the tests that are essential, and drops requirements that others
/// imply and tests that others can replace, until nothing changes.
Core reduce(CoverProblem Problem);

/// The parts of \p Whole that share no test, smallest first. None has a test
/// taken.
std::vector<Core> independentParts(const Core &Whole);

} // namespace fep

#endif
