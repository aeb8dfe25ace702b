// Lets a runtime stand in for `printf` and `fprintf`.

#ifndef FEP_PASSES_PRINTING_H
#define FEP_PASSES_PRINTING_H

#include "passes/UnitStub.h"

namespace fep {

/// Each call with a constant format goes to the unit's `print`, if that is set.
void divertPrinting(llvm::Module &M, UnitStub &Stub);

} // namespace fep

#endif
