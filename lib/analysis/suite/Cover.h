// The cheapest suite that meets a set of requirements: minimum-cost set cover
// (Wong et al.).
//
// Kill matrices are huge and nearly all redundant. They are reduced first, and
// only the parts that are left go to a local search and the integer solver.

#ifndef FEP_ANALYSIS_SUITE_COVER_H
#define FEP_ANALYSIS_SUITE_COVER_H

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace fep {

struct Requirement {
  /// A bit for each test of the problem, set if the test meets this
  /// requirement.
  llvm::BitVector Tests;
  /// How many of those tests the suite needs. If there are fewer, it needs all
  /// of them.
  unsigned Hits = 1;
  /// How many equal requirements this one stands for. The heuristics count them
  /// all.
  unsigned Copies = 1;
};

/// For each of \p Tests tests, a bit for each of \p Requirements, set if the
/// test meets it.
std::vector<llvm::BitVector> rowsOf(llvm::ArrayRef<Requirement> Requirements,
                                    size_t Tests);

struct CoverProblem {
  /// The cost of each test. None is negative, and a test that costs 0 is always
  /// kept.
  std::vector<double> Costs;
  std::vector<Requirement> Requirements;
  /// Tests that must be in the suite.
  std::vector<unsigned> Keep;
};

struct Cover {
  /// The indices of the chosen tests, in ascending order.
  std::vector<unsigned> Tests;
  double Cost = 0;
  /// No suite costs less than this.
  double LowerBound = 0;
  bool Optimal = false;
};

inline constexpr double DefaultSolverSeconds = 30;

/// Finds the cheapest suite. If \p CpuSeconds run out, returns the best suite
/// so far, with the bound that has been proven. Otherwise the same problem
/// always gives the same suite.
llvm::Expected<Cover> minimumCover(CoverProblem Problem,
                                   std::optional<double> CpuSeconds = {});

/// Like `minimumCover`, but with the local search alone. The suite seldom costs
/// more, but is seldom proven to be the cheapest. It is always the same.
Cover searchedCover(CoverProblem Problem);

enum class Heuristic : uint8_t {
  /// Take the test that meets the most open requirements for its cost
  /// (Chvatal).
  Greedy,
  /// Like `Greedy`, but choose among the tests of the open requirement that has
  /// the fewest tests (Zuev).
  Bottleneck,
  /// Take the test that meets the most of the requirements that have the fewest
  /// tests. Requirements with more tests break ties (Harrold, Gupta and Soffa).
  Hgs,
};

/// Takes test after test by \p Rule, with no reduction before or after.
Cover heuristicCover(CoverProblem Problem, Heuristic Rule);

} // namespace fep

#endif
