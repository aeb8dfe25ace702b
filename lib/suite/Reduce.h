// Shrinks a cover problem without changing its optimum.

#ifndef FEP_SUITE_REDUCE_H
#define FEP_SUITE_REDUCE_H

#include "suite/Cover.h"

namespace fep {

/// What is left to decide, with its tests numbered afresh. Each requirement
/// has more tests than it needs, and each test a positive cost.
struct Core {
  std::vector<double> Costs;
  std::vector<Requirement> Requirements;
  /// Each test's number in the whole problem.
  std::vector<unsigned> Origins;
  /// Tests of the whole problem that are in the suite already.
  std::vector<unsigned> Taken;

  /// For each test, the requirements that it meets.
  std::vector<llvm::BitVector> requirementsByTest() const;
};

/// Takes the tests that are essential, and drops requirements that others
/// imply and tests that others can replace, until nothing changes.
Core reduce(CoverProblem Problem);

} // namespace fep

#endif
