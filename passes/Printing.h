// Lets a runtime stand in for `printf` and `fprintf`.

#ifndef FEP_PASSES_PRINTING_H
#define FEP_PASSES_PRINTING_H

#include "passes/UnitStub.h"

namespace fep {

/// A call whose arguments alone decide its text first asks the unit's `recall`.
void divertPrinting(llvm::Module &M, UnitStub &Stub);

} // namespace fep

#endif
