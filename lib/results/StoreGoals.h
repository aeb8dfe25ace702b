// The goals and the candidates that a run's results hold.

#ifndef FEP_RESULTS_STOREGOALS_H
#define FEP_RESULTS_STOREGOALS_H

#include "analysis/adequacy/Infeasibles.h"
#include "analysis/suite/Goals.h"
#include "store/Store.h"

namespace fep {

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
