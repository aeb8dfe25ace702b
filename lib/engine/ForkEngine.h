// The supervisor of runtime/fork: one run of a test judges many mutants.

#ifndef FEP_ENGINE_FORKENGINE_H
#define FEP_ENGINE_FORKENGINE_H

#include "engine/TestJob.h"

namespace fep {

/// Whether the original gives its result under the fork engine's rules. If so,
/// \p Reference gets what it read.
llvm::Expected<bool> canSplit(Sandbox &Box, const Target &Program,
                              const Test &T, ReferenceRun &Reference);

llvm::Expected<Rulings> judgeByForking(const TestJob &On,
                                       llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
