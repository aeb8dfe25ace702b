// Lets a runtime stand in for `printf` and `fprintf`.

#ifndef FEP_PASSES_INSTRUMENT_PRINTING_H
#define FEP_PASSES_INSTRUMENT_PRINTING_H

#include "passes/instrument/UnitStub.h"

namespace fep {

/// Has a call first ask the unit's `recall`, if the call's arguments alone
/// decide its text.
void divertPrinting(llvm::Module &M, UnitStub &Stub);

} // namespace fep

#endif
