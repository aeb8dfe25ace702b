// Lets the runtime stand in for `strcmp` and its kin, where the program asks
// only whether the bytes are equal.

#ifndef FEP_PASSES_INSTRUMENT_COMPARING_H
#define FEP_PASSES_INSTRUMENT_COMPARING_H

#include "passes/instrument/UnitStub.h"

namespace fep {

/// Has each such call go to the unit's `compare`, if the runtime has set that.
void divertComparing(llvm::Module &M, const UnitStub &Stub);

} // namespace fep

#endif
