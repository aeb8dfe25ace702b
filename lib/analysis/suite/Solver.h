// The integer solver, COIN-OR CBC. No other file knows of it.

#ifndef FEP_ANALYSIS_SUITE_SOLVER_H
#define FEP_ANALYSIS_SUITE_SOLVER_H

#include "analysis/suite/Reduce.h"

namespace fep {

/// Solves \p Problem, which must have at least one requirement. \p Start is a
/// cover to begin from. The answer has no tests if time ran out before the
/// solver found a cover.
llvm::Expected<PartCover> solve(const Core &Problem,
                                const llvm::BitVector &Start,
                                std::optional<double> CpuSeconds);

} // namespace fep

#endif
