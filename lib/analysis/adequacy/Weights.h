// FEP with unequal mutants and tests, which Chen proposes. With weights w for
// mutants and v for the tests that execute the statement, it is
// sum(v w kill) / (sum(v) sum(w)).

#ifndef FEP_ANALYSIS_ADEQUACY_WEIGHTS_H
#define FEP_ANALYSIS_ADEQUACY_WEIGHTS_H

#include "analysis/adequacy/Estimate.h"

namespace fep {

/// Like `Trials`, with each cell counted by its test's weight.
struct WeightedTrials {
  double Kills = 0, Infections = 0, Runs = 0;
  /// The sum of the squares of the weights in `Runs`.
  double Squares = 0;

  void add(Verdict Cell, double Weight);
};

/// Replaces the FEP of \p Of, and all that follows from it. \p Mutants and \p
/// Weights are those of its mutants that count. Its FEP goes if nothing has
/// weight.
void reweigh(Estimate &Of, llvm::ArrayRef<WeightedTrials> Mutants,
             llvm::ArrayRef<double> Weights, const Estimator &With);

/// Gathers the weighted trials of a run's mutants, as `Tally` does the plain
/// ones.
class WeightedTally {
public:
  /// Only the tests \p Chosen count.
  WeightedTally(const Results &Run, const llvm::BitVector &Chosen);

  void add(size_t Test, llvm::ArrayRef<Verdict> Row, double Weight);
  WeightedTrials trials(size_t Mutant) const;

private:
  const Results &Run;
  const llvm::BitVector &Chosen;
  const llvm::BitVector IsWhole, InCases;
  const std::vector<std::vector<size_t>> Owned;
  /// `ByPrograms` has the kills by whole programs in statements that are left
  /// to their cases.
  std::vector<WeightedTrials> Own, ByPrograms;
};

} // namespace fep

#endif
