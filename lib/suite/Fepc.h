// Suites in which each statement has its hit number of tests (Chen, chapter 4).

#ifndef FEP_SUITE_FEPC_H
#define FEP_SUITE_FEPC_H

#include "adequacy/Estimate.h"
#include "suite/Goals.h"
#include <random>

namespace fep {

/// For each statement, its candidates and its hit number, or 1 if it has none.
/// \p From is a store's, and the mutants \p Hidden take no part in FEP;
/// it may have no bits.
Demands hitDemands(const Program &Subject, const Tally &Counts,
                   const Estimator &With, const Goals &From,
                   const Candidates &Among, const llvm::BitVector &Hidden);

/// Draws tests until all of \p Statements are covered, and minimizes those by
/// the rule of Harrold, Gupta and Soffa.
llvm::BitVector randomBase(llvm::ArrayRef<Requirement> Statements,
                           const Candidates &Among, std::mt19937_64 &Random);

/// \p Base, and random tests that each meet a hit which is still open.
llvm::BitVector growToHits(const llvm::BitVector &Base,
                           llvm::ArrayRef<Requirement> Statements,
                           const Candidates &Among, std::mt19937_64 &Random);

/// \p Base and any random candidates, up to \p Size: the thesis's ASC suite.
llvm::BitVector growToSize(llvm::BitVector Base, size_t Size,
                           const Candidates &Among, std::mt19937_64 &Random);

} // namespace fep

#endif
