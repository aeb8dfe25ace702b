// Lets a runtime stand in for `printf` and `fprintf`.

#ifndef FEP_PASSES_INSTRUMENT_PRINTING_H
#define FEP_PASSES_INSTRUMENT_PRINTING_H

#include "passes/instrument/UnitStub.h"

namespace fep {

/// A call whose arguments alone decide its text first asks the unit's `recall`.
void divertPrinting(llvm::Module &M, UnitStub &Stub);

} // namespace fep

#endif
