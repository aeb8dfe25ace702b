// The part of a stub that loads the runtime, in a process that `fep` started
// and that has none. See contract/stub.h.

#ifndef FEP_PASSES_INSTRUMENT_LOADER_H
#define FEP_PASSES_INSTRUMENT_LOADER_H

#include "llvm/IR/IRBuilder.h"

namespace fep {

/// Returns the module's function `void *(const char *name)`, which finds the
/// runtime's function of that name. Outside `fep`, the finder makes one system
/// call and returns null.
llvm::Function &runtimeFinder(llvm::Module &M);

/// Makes a string constant that lies apart from the program's strings, so that
/// they keep the alignment that they have in a plain build.
llvm::Constant *stubString(llvm::IRBuilder<> &B, llvm::StringRef Text);

} // namespace fep

#endif
