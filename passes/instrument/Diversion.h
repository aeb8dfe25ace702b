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
  /// Code before this runs in place of the call, if the hook is set.
  llvm::Instruction *Instead;
  /// Has the call's users and its value, and still needs the other one.
  llvm::PHINode *Result;
};

/// \p Hook is an offset in the `fep_unit`. With no runtime, the call stays as
/// the optimizer knows it.
Diversion prepareDiversion(llvm::CallInst &Call, const UnitStub &Stub,
                           size_t Hook);

} // namespace fep

#endif
