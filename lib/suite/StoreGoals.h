// The goals and the candidates that a run's results hold.

#ifndef FEP_SUITE_STOREGOALS_H
#define FEP_SUITE_STOREGOALS_H

#include "adequacy/Infeasibles.h"
#include "store/Store.h"
#include "suite/Goals.h"

namespace fep {

/// A bit for each cell, set if it is \p Least or nearer to a kill.
llvm::BitVector cellsFrom(Verdict Least, llvm::ArrayRef<Verdict> Row);

/// Each recorded criterion, then those of mutants and faults if the run has
/// them. Its mutants are the first items, and its statements the next, in
/// order.
llvm::Expected<Goals> goalsOf(StoreReader &Store, const Infeasibles &Excluded);

/// The tests that take part, at a cost of 1.
Candidates candidatesOf(const Results &Run);

/// Coverage and every kill.
std::vector<std::string> usualGoals(const Results &Run);
/// All that the run has, but its faults.
std::vector<std::string> selectorsGoals(const Results &Run);

} // namespace fep

#endif
