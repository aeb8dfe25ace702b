// Announces the cases of the frameworks that fep knows by name. Each has one
// function in Frameworks.cpp, and runtime/frameworks/README.md says how to add
// one.

#ifndef FEP_PASSES_CASES_FRAMEWORKS_H
#define FEP_PASSES_CASES_FRAMEWORKS_H

#include "llvm/IR/Module.h"

namespace fep {

void announceFrameworks(llvm::Module &M);

} // namespace fep

#endif
