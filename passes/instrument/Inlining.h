// Keeps `always_inline` functions cheap. Code that is written for speed nests
// many tiny ones, and each brings what the pass has added to every place where
// it is inlined.

#ifndef FEP_PASSES_INSTRUMENT_INLINING_H
#define FEP_PASSES_INSTRUMENT_INLINING_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PassManager.h"

namespace fep {

using FunctionSet = llvm::SmallPtrSet<const llvm::Function *, 16>;

/// The functions whose calls cost no step: those that are always inlined, that
/// only this unit can call, and that are in no cycle of such calls. Every
/// recursion passes through some other function, so steps still end it.
FunctionSet findStepless(llvm::Module &M);

/// Whether the meaning of \p F, or of code that must be inlined into it, rests
/// on what the optimizer finds out. `_FORTIFY_SOURCE` does.
bool needsOptimizer(const llvm::Function &F);

/// Whether \p F hands calls on to a recorder. If so, its code is known to
/// compile without being inlined.
bool hasRecorder(const llvm::Function &F);

/// Leaves it to the optimizer whether to inline a measured function that has
/// grown large. Runs after the pipeline's first simplifications.
struct LimitInliningPass : llvm::PassInfoMixin<LimitInliningPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

} // namespace fep

#endif
