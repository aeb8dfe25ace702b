// The supervisor of runtime/exec: a new process for each mutant that needs one.

#ifndef FEP_ENGINE_EXECENGINE_H
#define FEP_ENGINE_EXECENGINE_H

#include "engine/TestJob.h"

namespace fep {

/// Runs the test with each mutant that parts from the original. A verdict is
/// `NotRun` if the wall clock ended the run, which a busy machine could have
/// caused, unless the target trusts the clock.
llvm::Expected<Rulings> judgeByExecuting(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants);

/// Runs the original once more. Returns whether it gives its recorded result.
llvm::Expected<bool> repeatsItsResult(const TestJob &On);

/// Runs the original, and makes it slower at the sites of \p Mutants than they
/// do. Returns whether it still gives its recorded result.
llvm::Expected<bool> passesWithPlacebo(const TestJob &On,
                                       llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
