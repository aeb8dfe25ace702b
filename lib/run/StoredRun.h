// Runs the mutants of a prepared program, and stores the results. A long run
// also stores and shows what it has now and then, and can be stopped at any
// time.

#ifndef FEP_RUN_STOREDRUN_H
#define FEP_RUN_STOREDRUN_H

#include "engine/Matrix.h"
#include "run/PriorRuns.h"

namespace fep {

/// A plan for all of \p Ready's mutants, with no known cell.
MatrixPlan planForAll(const Prepared &Ready);
/// The context in which to run mutants. Under a budget, its deadline leaves
/// time to write the store.
JudgeContext contextWithinBudget(const MeasureRequest &Request,
                                 const Prepared &Ready);

/// Returns whether there is time for what \p Ready has left out: the tests that
/// were put last, or all that follows the histories.
llvm::Expected<bool> runAndStore(const MeasureRequest &Request, Prepared &Ready,
                                 PriorRuns &Before);

} // namespace fep

#endif
