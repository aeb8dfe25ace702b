// The part of a stub that loads the runtime, in a process that `fep` started
// and that has none. See contract/stub.h.

#ifndef FEP_PASSES_INSTRUMENT_LOADER_H
#define FEP_PASSES_INSTRUMENT_LOADER_H

#include "llvm/IR/IRBuilder.h"

namespace fep {

/// The module's `void *(const char *name)`, which gives that function of the
/// runtime. Outside `fep` it makes one system call, and gives null.
llvm::Function &runtimeFinder(llvm::Module &M);

/// A string that lies apart from the program's, so that those keep the
/// alignment that they have in a plain build.
llvm::Constant *stubString(llvm::IRBuilder<> &B, llvm::StringRef Text);

} // namespace fep

#endif
