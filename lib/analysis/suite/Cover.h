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

inline constexpr double DefaultSolverSeconds = 30;

/// If this spends \p CpuSeconds, the best suite so far is returned, with
/// what has been proven. Otherwise the same problem gives the same suite.
llvm::Expected<Cover> minimumCover(CoverProblem Problem,
                                   std::optional<double> CpuSeconds = {});

/// The same without the solver: seldom dearer, seldom proven, and repeatable.
Cover searchedCover(CoverProblem Problem);

enum class Heuristic : uint8_t {
  /// The test that meets most open requirements for its cost (Chvatal).
  Greedy,
  /// The same, among the tests of the open requirement that has fewest (Zuev).
  Bottleneck,
  /// The test that meets most of the requirements that have fewest tests; those
  /// with more break ties (Harrold, Gupta and Soffa).
  Hgs,
};

/// Takes test after test by \p Rule, with no reduction before or after.
Cover heuristicCover(CoverProblem Problem, Heuristic Rule);

} // namespace fep

#endif
