// Suites in which each statement has its hit number of tests (Chen, chapter 4).

#ifndef FEP_ANALYSIS_SUITE_FEPC_H
#define FEP_ANALYSIS_SUITE_FEPC_H

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/Draws.h"

namespace fep {

/// For each statement, its candidates and its hit number, or 1 if it has none.
/// \p From is a store's, and the mutants \p Hidden take no part in FEP;
/// it may have no bits.
Demands hitDemands(const Program &Subject, const Tally &Counts,
                   const Estimator &With, const Goals &From,
                   const Candidates &Among, const llvm::BitVector &Hidden);

/// A random suite that meets \p Statements, as the thesis draws it.
Suite randomFepcSuite(llvm::ArrayRef<Requirement> Statements,
                      const Candidates &Among, Draws::Random &Dice);

} // namespace fep

#endif
