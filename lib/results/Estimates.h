// Works out what `fep estimate` reports: the FEP and hit number of each
// statement or other requirement. docs/estimates.md gives the methods.

#ifndef FEP_RESULTS_ESTIMATES_H
#define FEP_RESULTS_ESTIMATES_H

#include "analysis/adequacy/Pie.h"
#include "model/SampleSize.h"
#include "results/Weighting.h"
#include "llvm/Support/Error.h"

namespace fep {

struct EstimateRequest {
  /// Its `How` is ignored: `MethodName` decides that.
  Estimator With;
  /// `basic`, `collapsed`, `weak`, `mixture`, `pie` or `impact`.
  std::string MethodName = "basic";
  std::string CriterionName = "statement";
  /// A file that names the tests to count, or "" for all tests.
  std::string Suite;
  bool CountsGenerated = false;
  WeightSources Weights;
  bool ShowsRange = false;
  std::optional<SampleSize> TestSample, MutantSample;
  /// The most mutants to count in each statement, or 0 for no limit.
  uint64_t PerStatement = 0;

  bool isOfStatements() const { return CriterionName == "statement"; }
  bool isPie() const { return MethodName == "pie"; }
  bool isImpact() const { return MethodName == "impact"; }
  bool needsInfections() const { return isPie() || MethodName == "weak"; }
  bool isSampled() const {
    return TestSample || MutantSample || PerStatement > 0;
  }
};

/// The estimates that one set of tests and mutants gives.
struct Estimated {
  size_t Tests = 0;
  size_t Mutants = 0;
  /// One for each of `EstimateResult::Items`.
  std::vector<Estimate> Each = {};
  /// Only with the method `pie`: each statement's chances of execution,
  /// infection and propagation.
  std::vector<Pie> Pies = {};
  /// Only with the method `pie`: each statement's perturbed variables. Each
  /// comes with its first perturbation, which gives its name and place.
  std::vector<std::vector<std::pair<Mutant, PerturbedVariable>>> Variables = {};
};

struct EstimateResult {
  std::string MethodName;
  llvm::StringRef CriterionName;
  Estimator With;
  bool IsWeighted = false, ShowsRange = false;
  /// Whether the run has a verdict in every cell.
  bool Complete = true;
  /// The statements, or the requirements of another criterion.
  std::vector<Component> Items = {};
  Estimated Found = {};
  /// If `Found` is from a sample, the estimates from the whole store.
  std::optional<Estimated> Whole = {};
};

/// Estimates from the run in \p Store. \p Seed draws the samples, if any.
llvm::Expected<EstimateResult> estimateStore(const EstimateRequest &Asked,
                                             const std::string &Store,
                                             uint64_t Seed);

/// Estimates one statement from its kill matrix, which is in the file \p Path.
llvm::Expected<EstimateResult> estimateKillMatrix(const EstimateRequest &Asked,
                                                  const std::string &Path);

} // namespace fep

#endif
