// Suites drawn from a pool at random, quickly enough to draw thousands.
//
// Requirements that the same tests meet are one *class*, and a draw costs no
// more than a look at each test's classes.

#ifndef FEP_ANALYSIS_SUITE_DRAWS_H
#define FEP_ANALYSIS_SUITE_DRAWS_H

#include "analysis/suite/Goals.h"
#include <random>

namespace fep {

/// The indices of some tests, in the order in which they were taken.
using Suite = std::vector<unsigned>;

/// Draws suites for one set of requirements. Several threads may share one
/// object.
class Draws {
public:
  using Random = std::mt19937_64;
  /// For each class, how many hits it needs: how many tests of the suite must
  /// meet it. That is never more than the tests that it has.
  using Quota = std::vector<unsigned>;

  /// \p Requirements must hold only tests of \p Among.
  Draws(llvm::ArrayRef<Requirement> Requirements, const Candidates &Among);

  /// The quota that gives each requirement its number of \p Hits.
  Quota quota(llvm::ArrayRef<uint64_t> Hits) const;
  /// How many requirements \p Tests meet.
  size_t met(llvm::ArrayRef<unsigned> Tests) const;
  llvm::ArrayRef<unsigned> pool() const { return Pool; }

  /// Starts with the tests that are kept or free. Adds random tests that each
  /// meet something new, until \p Enough requirements are met, or all that can
  /// be.
  Suite covering(Random &Dice, size_t Enough = SIZE_MAX) const;
  /// A covering suite from which no test can be removed without a loss.
  Suite minimal(Random &Dice) const;
  /// A covering suite, minimized by the rule of Harrold, Gupta and Soffa.
  Suite base(Random &Dice) const;
  /// Adds random tests to \p Base until the quota \p Lacks is met. Each new
  /// test gives a hit to some class that still lacks one.
  Suite growToHits(Suite Base, Quota Lacks, Random &Dice) const;
  /// Adds random tests to \p Base until it has \p Size tests, or the whole
  /// pool.
  Suite growToSize(Suite Base, size_t Size, Random &Dice) const;

  /// The problem of meeting all that \p Tests meet with only some of them. In
  /// the problem, a test's number is its position in \p Tests.
  CoverProblem problemOf(llvm::ArrayRef<unsigned> Tests) const;

private:
  Suite grow(Suite Tests, Quota Lacks, size_t Enough, Random &Dice) const;

  struct Class {
    unsigned Tests = 0;
    unsigned Requirements = 0;
  };

  std::vector<unsigned> Pool, Given;
  std::vector<double> Costs;
  std::vector<Class> Classes;
  std::vector<unsigned> ClassOf;
  /// For each test, the classes that it meets.
  std::vector<llvm::BitVector> Met;
};

/// The elements of \p Tests at the positions \p Places.
Suite pick(llvm::ArrayRef<unsigned> Tests, llvm::ArrayRef<unsigned> Places);

} // namespace fep

#endif
