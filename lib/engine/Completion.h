// Completes the matrix once the fates are settled: runs the killed mutants on
// the tests that they have not met. Only FEP and the choice of tests need those
// cells.

#ifndef FEP_ENGINE_COMPLETION_H
#define FEP_ENGINE_COMPLETION_H

#include "engine/Ledger.h"
#include "engine/Pace.h"

namespace fep {

class Completion {
public:
  /// Will run the sorted \p Mutants on the tests \p All, in the order of those.
  Completion(const JudgeContext &On, const VariantMap &Variants,
             llvm::ArrayRef<unsigned> Mutants, llvm::ArrayRef<size_t> All,
             Ledger &Known);

  uint64_t cellsLeft() const { return CellsLeft; }
  bool isDone() const { return Next == Tests.size(); }
  /// Runs the next slice of cells. Returns false if the workers were stopped.
  llvm::Expected<bool> runSlice(Progress &Shown);
  double secondsLeft() const { return Slices.secondsFor(CostLeft); }

private:
  const JudgeContext &On;
  const VariantMap &Variants;
  llvm::ArrayRef<unsigned> Mutants;
  std::vector<size_t> Tests;
  Ledger &Known;
  size_t Next = 0;
  uint64_t CellsLeft = 0;
  /// In the seconds that `secondsPerCell` guesses, as are the slices' sizes.
  double CostLeft = 0;
  Pace Slices;
};

} // namespace fep

#endif
