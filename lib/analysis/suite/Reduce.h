// Shrinks a cover problem without changing its optimum.

#ifndef FEP_ANALYSIS_SUITE_REDUCE_H
#define FEP_ANALYSIS_SUITE_REDUCE_H

#include "analysis/suite/Cover.h"

namespace fep {

/// The part of a cover problem that is still to be decided, with its tests
/// numbered afresh. Each requirement needs at least one hit, and has enough
/// tests for its hits. Each of those tests has a positive cost.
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

/// A cover of one core, and what is proven about the cheapest cover.
struct PartCover {
  llvm::BitVector Tests;
  double LowerBound = 0;
  bool Optimal = false;
};

/// Makes a core by taking only the tests that cost 0 or must be kept. The tests
/// keep their numbers.
Core takeGiven(CoverProblem Problem);

/// Drops each requirement that another implies: one that needs at least as many
/// hits from a subset of its tests. Sorts the rest, with the fewest tests
/// first.
void dropImpliedRequirements(Core &Left);

/// Takes the tests that are essential, and drops requirements that others
/// imply and tests that others can replace, until nothing changes.
Core reduce(CoverProblem Problem);

/// Divides \p Whole into parts that share no test, smallest first. `Taken` is
/// empty in each part.
std::vector<Core> independentParts(const Core &Whole);

} // namespace fep

#endif
