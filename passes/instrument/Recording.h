// The markers that record a history: probes, and the slots that choose them.

#ifndef FEP_PASSES_INSTRUMENT_RECORDING_H
#define FEP_PASSES_INSTRUMENT_RECORDING_H

#include "passes/instrument/UnitStub.h"

namespace fep {

/// For a function that runs only where its unit has probes.
void lowerRecording(llvm::Function &F, const UnitStub &Stub);
/// For one that mutants run too. Their states must not differ by its slots.
void lowerRecordingIfAsked(llvm::Function &F, const UnitStub &Stub);
void dropRecording(llvm::Function &F);

} // namespace fep

#endif
