// Applies the weights that `fep estimate` is given.

#ifndef FEP_RESULTS_WEIGHTING_H
#define FEP_RESULTS_WEIGHTING_H

#include "analysis/adequacy/Weights.h"
#include "results/ScoredRun.h"

namespace fep {

/// Each is a file, or "" for equal weights.
struct WeightSources {
  /// For `Operators`: the mutants that one operator makes of a statement share
  /// a weight of 1.
  static constexpr const char *Equal = "equal";
  /// For `Tests`: the weights in the pool's comments.
  static constexpr const char *OfPool = "pool";

  std::string Mutants, Operators, Tests;

  bool any() const {
    return !Mutants.empty() || !Operators.empty() || !Tests.empty();
  }
};

/// The weights of the \p Names of this \p Noun, from \p Path if that is not "".
llvm::Expected<std::vector<double>>
weightsFrom(const std::string &Path, const std::string &Noun,
            llvm::ArrayRef<std::string> Names);

/// Reweighs the \p Estimates of \p Data's statements. Only \p Tests count.
llvm::Error applyWeights(const WeightSources &From, const ScoredRun &Data,
                         const llvm::BitVector &Tests, const Estimator &With,
                         llvm::MutableArrayRef<Estimate> Estimates);

} // namespace fep

#endif
