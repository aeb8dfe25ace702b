// Orders of tests that find faults early (Rothermel, Untch, Chu and Harrold).

#ifndef FEP_ANALYSIS_SUITE_ORDER_H
#define FEP_ANALYSIS_SUITE_ORDER_H

#include "analysis/suite/Goals.h"

namespace fep {

/// Says what each test would gain, given the tests that were taken so far.
class Award {
public:
  virtual ~Award() = default;

  /// For each test, the bits that decide its gain.
  virtual llvm::ArrayRef<llvm::BitVector> rows() const = 0;
  /// The gain of a test's row. That of a union of rows is no less than theirs.
  virtual double gain(const llvm::BitVector &Row) const = 0;
  /// Notes that \p Test is taken. This must not raise any test's gain.
  virtual void take(unsigned Test) = 0;
  /// Forgets every test that was taken.
  virtual void restart() = 0;
};

/// An award by coverage. A test gains 1 for each copy of a requirement that it
/// meets and that no taken test does.
std::unique_ptr<Award> setAward(llvm::ArrayRef<Requirement> Requirements,
                                size_t Tests);

/// An award by fault exposure. In each statement, a test gains the share of the
/// mutants that it kills, times the chance that the taken tests have missed a
/// fault there. \p From must be the goals of a store, whose first items are the
/// mutants.
std::unique_ptr<Award> exposureAward(const Program &Subject, const Goals &From,
                                     const Candidates &Among);

enum class Strategy : uint8_t {
  /// Order by what each test would gain if it were the first.
  Total,
  /// Order by what each test adds to those before it. When no test adds
  /// anything, the rest are ordered as if none had been taken.
  Additional,
};

/// Orders all candidates by their gain for their cost. The tests that are set
/// in \p First come before the others.
std::vector<unsigned> prioritize(Award &Worth, Strategy How,
                                 const Candidates &Among,
                                 const llvm::BitVector &First);

/// The average percentage of faults detected, weighted by cost (APFDc). The
/// faults are the items of \p Wanted that some test of \p Order meets. Returns
/// nothing if there are none, or if all tests cost 0.
std::optional<double> apfd(llvm::ArrayRef<unsigned> Order,
                           llvm::ArrayRef<double> Costs, const Goals &From,
                           const Goal &Wanted);

} // namespace fep

#endif
