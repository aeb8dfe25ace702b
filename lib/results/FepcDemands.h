// What FEPC asks of a suite: that each statement is executed by as many tests
// as its hit number.

#ifndef FEP_RESULTS_FEPCDEMANDS_H
#define FEP_RESULTS_FEPCDEMANDS_H

#include "analysis/adequacy/Estimate.h"
#include "results/SuiteEvidence.h"
#include "support/Table.h"

namespace fep {

class FepcDemands {
public:
  /// Tallies the store of \p From, whose folder is \p Folder. \p From must
  /// outlive the result. \p With is for the basic or the collapsed method.
  static llvm::Expected<FepcDemands>
  of(SuiteEvidence &From, const Estimator &With, const std::string &Folder);

  /// The demands when the mutants \p Hidden take no part in FEP.
  Demands demands(const llvm::BitVector &Hidden) const;

  /// Warns of the statements that have fewer candidates than their hit number,
  /// and adds them to the JSON result \p Fields.
  void reportShortfalls(Record &Fields) const;

  double confidence() const { return With.Confidence.value(); }

private:
  FepcDemands(const SuiteEvidence &Source, const Estimator &With, Tally Counts)
      : Source(&Source), With(With), Counts(std::move(Counts)) {}

  const SuiteEvidence *Source;
  Estimator With;
  Tally Counts;
};

} // namespace fep

#endif
