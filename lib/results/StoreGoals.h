// The goals and the candidates that a run's results hold.

#ifndef FEP_RESULTS_STOREGOALS_H
#define FEP_RESULTS_STOREGOALS_H

#include "analysis/adequacy/Infeasibles.h"
#include "analysis/suite/Goals.h"
#include "store/Store.h"

namespace fep {

/// A goal for each recorded criterion, and then the goals for mutants and
/// faults if the run has them. The first items are the run's mutants, and the
/// next are its statements, both in order.
llvm::Expected<Goals> goalsOf(StoreReader &Store, const Infeasibles &Excluded);

/// The tests that take part in \p Run, each with a cost of 1.
Candidates candidatesOf(const Results &Run);

/// The default goals of `fep minimize`: every kill, and each recorded criterion
/// except du-paths.
std::vector<std::string> usualGoals(const Results &Run);
/// The default goals of `fep select`: every kill, and each recorded criterion.
std::vector<std::string> selectorsGoals(const Results &Run);

} // namespace fep

#endif
