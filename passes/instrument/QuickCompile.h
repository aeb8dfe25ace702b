// Spares schemas and recorders most of the optimizer, where they would take
// ten times as long as the user's own code. They gain little there: guards and
// probes stand in the way of nearly every optimization.
//
// They still get the pipeline's first few passes, which put variables into
// registers and remove dead branches.

#ifndef FEP_PASSES_INSTRUMENT_QUICKCOMPILE_H
#define FEP_PASSES_INSTRUMENT_QUICKCOMPILE_H

#include "llvm/IR/PassManager.h"

namespace fep {

/// Asks `QuickCompilePass` to take \p Copy, a schema or a recorder.
/// The copy loses its debug information.
void requestQuickCompile(llvm::Function &Copy);

/// Runs after the pipeline's first simplifications.
struct QuickCompilePass : llvm::PassInfoMixin<QuickCompilePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

} // namespace fep

#endif
