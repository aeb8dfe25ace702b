// Suites drawn from a pool at random, quickly enough to draw thousands.
//
// Requirements that the same tests meet are one *class*, and a draw costs no
// more than a look at each test's classes.

#ifndef FEP_ANALYSIS_SUITE_DRAWS_H
#define FEP_ANALYSIS_SUITE_DRAWS_H

#include "analysis/suite/Goals.h"
#include <random>

namespace fep {

/// Tests, in the order that they were taken.
using Suite = std::vector<unsigned>;

/// Threads may share one.
class Draws {
public:
  using Random = std::mt19937_64;
  /// The hits that each class needs and can have.
  using Quota = std::vector<unsigned>;

  /// \p Requirements hold only tests of \p Among.
  Draws(llvm::ArrayRef<Requirement> Requirements, const Candidates &Among);

  /// \p Hits has a number for each requirement.
  Quota quota(llvm::ArrayRef<uint64_t> Hits) const;
  /// How many requirements \p Tests meet.
  size_t met(llvm::ArrayRef<unsigned> Tests) const;
  llvm::ArrayRef<unsigned> pool() const { return Pool; }

  /// The given tests, and random ones that each meet something new, until
  /// \p Enough requirements are met, or all that can be.
  Suite covering(Random &Dice, size_t Enough = SIZE_MAX) const;
  /// A covering suite from which no test can be taken.
  Suite minimal(Random &Dice) const;
  /// A covering suite, minimized by the rule of Harrold, Gupta and Soffa.
  Suite base(Random &Dice) const;
  /// \p Base, and random tests that each meet a hit which is still open.
  Suite growToHits(Suite Base, Quota Lacks, Random &Dice) const;
  /// \p Base and any random tests, up to \p Size or the whole pool.
  Suite growToSize(Suite Base, size_t Size, Random &Dice) const;

  /// To meet all that \p Tests do with some of them, numbered by their places.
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
  /// For each test, its classes.
  std::vector<llvm::BitVector> Met;
};

/// The tests at \p Places of \p Tests.
Suite pick(llvm::ArrayRef<unsigned> Tests, llvm::ArrayRef<unsigned> Places);

} // namespace fep

#endif
