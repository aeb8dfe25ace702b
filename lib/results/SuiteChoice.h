// Chooses the suites of `fep minimize` and `fep select`. docs/suites.md
// describes the methods, and analysis/suite has the algorithms.
//
// A choice refers to the evidence and the demands that it was made from, so
// both must outlive it.

#ifndef FEP_RESULTS_SUITECHOICE_H
#define FEP_RESULTS_SUITECHOICE_H

#include "analysis/suite/Account.h"
#include "analysis/suite/Selector.h"
#include "results/FepcDemands.h"

namespace fep {

struct SuiteChoice {
  /// The chosen tests, in the order to print them.
  std::vector<unsigned> Tests;
  /// What the tests were chosen to meet.
  Demands Asked;
  /// Makes the choice again as if some mutants did not exist. Null if mutants
  /// had no part in the choice.
  Chooser Again;
  /// The reason to give for a chosen test that no demand needs.
  llvm::StringRef Otherwise = "margin";
  /// The words that follow `Kept 3 of 9 tests`.
  std::string Summary;
  /// The fields that follow `tests` and `cost` in JSON.
  Record Fields;
  /// Set by `minimizeSuite` if the exact solver could not prove its cover
  /// least.
  std::optional<Cover> Unproven;
};

struct MinimizePlan {
  /// `exact`, `greedy`, `bottleneck` or `hgs`.
  std::string Algorithm = "exact";
  /// How many tests must meet each requirement.
  unsigned Hits = 1;
  /// The CPU time that the exact solver may take.
  double Seconds = DefaultSolverSeconds;
};

/// The cheapest suite that meets the wanted goals of \p From, and also \p Fepc
/// unless that is null.
llvm::Expected<SuiteChoice> minimizeSuite(const SuiteEvidence &From,
                                          const MinimizePlan &Plan,
                                          const FepcDemands *Fepc);

/// Keeps as candidates only the tests that the changes since the git revision
/// \p Revision touch, and those that are kept or free. Changes to files that
/// match \p Ignored touch no test. Lists the changes in the JSON \p Fields.
llvm::Error narrowToChange(SuiteEvidence &From, const std::string &Revision,
                           llvm::ArrayRef<std::string> Ignored, Record &Fields);

/// Fails if the tests that are always chosen exceed \p Limit, or if no
/// candidate fits within it.
llvm::Error checkRoom(const Candidates &Among, const Room &Limit);

// The selectors of `fep select`. Each fills in \p Made, and keeps the `Fields`
// that it already has.

/// The best tests within \p Limit, by what they kill and cover.
void chooseByKills(const SuiteEvidence &From, const Room &Limit, uint64_t Seed,
                   SuiteChoice &Made);
/// A random suite that meets \p Fepc, or with \p WantsLeast the cheapest one.
llvm::Error chooseByHits(const SuiteEvidence &From, const FepcDemands &Fepc,
                         bool WantsLeast, uint64_t Seed, SuiteChoice &Made);
/// Every candidate that `narrowToChange` has left.
void chooseTouched(const SuiteEvidence &From, SuiteChoice &Made);

} // namespace fep

#endif
