// Calls of libc that a hook of the runtime may take over.

#ifndef FEP_PASSES_INSTRUMENT_DIVERSION_H
#define FEP_PASSES_INSTRUMENT_DIVERSION_H

#include "passes/instrument/UnitStub.h"

namespace fep {

/// The direct calls of \p Name, unless the module defines it.
llvm::SmallVector<llvm::CallInst *> outsideCalls(llvm::Module &M,
                                                 llvm::StringRef Name);

struct Diversion {
  llvm::Value *Hook;
  /// The caller inserts its own code before this instruction. That code runs in
  /// place of the call, if the hook is set.
  llvm::Instruction *Instead;
  /// Replaces the call's result. The caller must add the value that its own
  /// code gives.
  llvm::PHINode *Result;
};

/// Puts a branch around \p Call, on whether the hook is set. \p Hook is the
/// hook's offset in the `fep_unit`. The call itself stays, so the optimizer can
/// still treat it as a call of libc.
Diversion prepareDiversion(llvm::CallInst &Call, const UnitStub &Stub,
                           size_t Hook);

} // namespace fep

#endif
