// Finds places in test code, and puts calls of the runtime there.

#ifndef FEP_PASSES_CASES_HOOKS_H
#define FEP_PASSES_CASES_HOOKS_H

#include "llvm/IR/Instructions.h"

namespace fep {

/// Calls the runtime's \p Name just before \p Place, if a runtime is there.
/// Returns the call's result, which is 1 where there is no runtime.
llvm::Value *callRuntime(llvm::Instruction *Place, llvm::StringRef Name,
                         llvm::ArrayRef<llvm::Value *> Arguments);

/// The direct calls of the functions \p Names.
llvm::SmallVector<llvm::CallInst *>
callsOf(llvm::Module &M, llvm::ArrayRef<llvm::StringRef> Names);

/// The first instruction of \p F after those that make its variables.
llvm::Instruction *startOf(llvm::Function &F);

/// Adds a variable of 32 bits, which starts at zero. It goes before the unit's
/// own variables, so that a mutant's overrun of one does not reach it.
llvm::GlobalVariable *addWord(llvm::Module &M, llvm::StringRef Name);

} // namespace fep

#endif
