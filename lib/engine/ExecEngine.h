// The supervisor of runtime/exec: a new process for each mutant that needs one.

#ifndef FEP_ENGINE_EXECENGINE_H
#define FEP_ENGINE_EXECENGINE_H

#include "engine/Trial.h"

namespace fep {

/// Runs the test with \p Mutant switched on. The verdict is `NotRun` if the
/// wall clock ended the run, which a busy machine could have caused.
llvm::Expected<Verdict> judgeAlone(const Trial &On, unsigned Mutant);

/// Gives each mutant that parts from the original to `judgeAlone`.
llvm::Expected<Rulings> judgeByExecuting(const Trial &On,
                                         llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
