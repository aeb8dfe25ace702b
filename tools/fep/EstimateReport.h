// What `fep estimate` prints, in each format.

#ifndef FEP_FEP_ESTIMATEREPORT_H
#define FEP_FEP_ESTIMATEREPORT_H

#include "analysis/adequacy/Pie.h"
#include "support/Format.h"

namespace fep {

/// The estimates of one set of tests and mutants.
struct Estimated {
  size_t Tests = 0;
  size_t Mutants = 0;
  std::vector<Estimate> Each = {};
  /// Under PIE, the rest of what is known of each.
  std::vector<Pie> Pies = {};
  /// Also under PIE: for each, its variables, by their first perturbation.
  std::vector<std::vector<std::pair<Mutant, PerturbedVariable>>> Variables = {};
};

struct EstimateReport {
  std::string MethodName;
  llvm::StringRef CriterionName;
  Estimator With;
  bool Complete = true;
  /// The statements, or the requirements of another criterion.
  std::vector<Component> Items = {};
  Estimated Found = {};
  /// Where `Found` is from a sample, what all of the store gives.
  std::optional<Estimated> Whole = {};

  void print(Format As) const;
};

} // namespace fep

#endif
