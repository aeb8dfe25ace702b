// Orders of tests that find faults early (Rothermel, Untch, Chu and Harrold).

#ifndef FEP_ANALYSIS_SUITE_ORDER_H
#define FEP_ANALYSIS_SUITE_ORDER_H

#include "analysis/suite/Goals.h"

namespace fep {

/// What tests have left to gain.
class Award {
public:
  virtual ~Award() = default;

  virtual double gain(unsigned Test) = 0;
  /// Raises no gain.
  virtual void take(unsigned Test) = 0;
  /// Forgets every test that was taken.
  virtual void restart() = 0;
};

/// A test gains 1 for each of \p Sets that holds it and no test that was taken.
std::unique_ptr<Award> setAward(llvm::ArrayRef<llvm::BitVector> Sets,
                                size_t Tests);

/// In each statement, a test gains the share of the mutants that it kills,
/// times the chance that the tests taken have missed a fault there. \p From is
/// a store's.
std::unique_ptr<Award> exposureAward(const Program &Subject, const Goals &From,
                                     const Candidates &Among);

enum class Strategy : uint8_t {
  /// By what each test gains alone.
  Total,
  /// By what each adds. When none adds anything, the rest start afresh.
  Additional,
};

/// Every candidate, by its gain for its cost. Those of \p First come first.
std::vector<unsigned> prioritize(Award &Worth, Strategy How,
                                 const Candidates &Among,
                                 const llvm::BitVector &First);

/// The average percentage of faults detected, by cost (APFDc), with as faults
/// the items of \p Wanted that \p Order meets. Nothing if there are none, or if
/// all is free.
std::optional<double> apfd(llvm::ArrayRef<unsigned> Order,
                           llvm::ArrayRef<double> Costs, const Goals &From,
                           const Goal &Wanted);

} // namespace fep

#endif
