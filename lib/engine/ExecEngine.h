// The supervisor of runtime/exec: a new process for each mutant that needs one.

#ifndef FEP_ENGINE_EXECENGINE_H
#define FEP_ENGINE_EXECENGINE_H

#include "engine/RowMap.h"

namespace fep {

/// Runs the test with \p Mutant switched on. The verdict is `NotRun` if the
/// wall clock ended the run, which a busy machine could have caused.
llvm::Expected<Verdict> judgeAlone(const Trial &On, unsigned Mutant);

/// A verdict for each of \p Mutants, which are sorted: `Uninfected` where the
/// mutant never parts from the original, and otherwise that of `judgeAlone`.
llvm::Expected<std::vector<Verdict>>
judgeByExecuting(const Trial &On, llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
