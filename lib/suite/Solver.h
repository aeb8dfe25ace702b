// The integer solver, COIN-OR CBC. No other file knows of it.

#ifndef FEP_SUITE_SOLVER_H
#define FEP_SUITE_SOLVER_H

#include "suite/Reduce.h"

namespace fep {

struct SolverAnswer {
  /// The best cover that was found. It has no tests if none was.
  llvm::BitVector Tests;
  double LowerBound = 0;
  bool Optimal = false;
};

/// \p Problem has at least one requirement.
llvm::Expected<SolverAnswer> solve(const Core &Problem,
                                   std::optional<double> CpuSeconds);

} // namespace fep

#endif
