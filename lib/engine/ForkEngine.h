// The `fork` engine as `fep` sees it; runtime/fork is the side inside the
// program. One run of a test judges many mutants, by forking where they part.

#ifndef FEP_ENGINE_FORKENGINE_H
#define FEP_ENGINE_FORKENGINE_H

#include "engine/TestJob.h"

namespace fep {

/// Whether the original gives its recorded result under the fork engine's
/// rules. If so, stores the files that it read in \p Reference.
llvm::Expected<bool> canSplit(Sandbox &Box, const Target &Program,
                              const Test &T, ReferenceRun &Reference);

/// Judges \p Mutants in one run of the test. A mutant that this engine is
/// unsure of gets `NotRun`.
llvm::Expected<Rulings> judgeByForking(const TestJob &On,
                                       llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
