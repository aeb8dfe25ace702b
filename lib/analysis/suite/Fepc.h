// Suites in which each statement has its hit number of tests (Chen, chapter 4).

#ifndef FEP_ANALYSIS_SUITE_FEPC_H
#define FEP_ANALYSIS_SUITE_FEPC_H

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/Draws.h"

namespace fep {

/// One demand for each statement: as many of the candidates that execute it as
/// its hit number, or one if it has no hit number.
///
/// \p From must be the goals of a store, whose items are the mutants and then
/// the statements. The mutants that are set in \p Hidden take no part in FEP.
/// \p Hidden may be empty.
Demands hitDemands(const Program &Subject, const Tally &Counts,
                   const Estimator &With, const Goals &From,
                   const Candidates &Among, const llvm::BitVector &Hidden);

/// A random suite that meets \p Statements, drawn as in Chen's thesis.
Suite randomFepcSuite(llvm::ArrayRef<Requirement> Statements,
                      const Candidates &Among, Draws::Random &Dice);

} // namespace fep

#endif
