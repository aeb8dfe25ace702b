// Covers that are built one test at a time.

#ifndef FEP_ANALYSIS_SUITE_HEURISTICS_H
#define FEP_ANALYSIS_SUITE_HEURISTICS_H

#include "analysis/suite/Reduce.h"

namespace fep {

/// Returns a bit for each test of \p Problem, set if \p Rule takes it. Ties go
/// to the first test.
llvm::BitVector coverBy(Heuristic Rule, const Core &Problem);

} // namespace fep

#endif
