// The cheapest suite that meets a set of requirements: minimum-cost set cover
// (Wong et al.), solved exactly.
//
// Kill matrices are huge and nearly all redundant. They are reduced first, and
// only the core that is left goes to the integer solver.

#ifndef FEP_SUITE_COVER_H
#define FEP_SUITE_COVER_H

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace fep {

struct Requirement {
  /// The tests that meet it, a bit for each of the problem's.
  llvm::BitVector Tests;
  /// How many of them the suite needs. Where there are fewer, it needs all.
  unsigned Hits = 1;
};

struct CoverProblem {
  /// For each test. None is negative, and a test that is free is always kept.
  std::vector<double> Costs;
  std::vector<Requirement> Requirements;
  /// Tests that must be in the suite.
  std::vector<unsigned> Keep;
};

struct Cover {
  /// In ascending order.
  std::vector<unsigned> Tests;
  double Cost = 0;
  /// No suite costs less than this.
  double LowerBound = 0;
  bool Optimal = false;
};

/// If the solver spends \p CpuSeconds, the best suite so far is returned, with
/// what has been proven. Otherwise the same problem gives the same suite.
llvm::Expected<Cover> minimumCover(CoverProblem Problem,
                                   std::optional<double> CpuSeconds = {});

} // namespace fep

#endif
