// A local search for a cheaper cover.
//
// The search keeps a suite that costs less than the best cover so far, and
// swaps tests in and out. A requirement weighs more for each step that it stays
// open, which draws the search out of dead ends. The integer solver is good at
// proofs, but this search finds the optimum of a hard problem long before the
// solver does.

#ifndef FEP_ANALYSIS_SUITE_SEARCH_H
#define FEP_ANALYSIS_SUITE_SEARCH_H

#include "analysis/suite/Reduce.h"

namespace fep {

/// A cover that costs no more than \p Cover. The search ends at \p LowerBound,
/// or after an amount of work that depends on the problem alone.
llvm::BitVector improve(const Core &Problem, const llvm::BitVector &Cover,
                        double LowerBound);

} // namespace fep

#endif
