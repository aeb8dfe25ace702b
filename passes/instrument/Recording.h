// The markers that record a history: probes, and the registers that choose
// them.

#ifndef FEP_PASSES_INSTRUMENT_RECORDING_H
#define FEP_PASSES_INSTRUMENT_RECORDING_H

#include "passes/instrument/UnitStub.h"

namespace fep {

/// Lowers the markers of a function that runs only while its unit has probes.
void lowerRecording(llvm::Function &F, const UnitStub &Stub);
/// Lowers the markers of a function that mutants run too. The code runs only
/// while a history is recorded, so that registers do not make the states of
/// mutants differ.
void lowerRecordingIfAsked(llvm::Function &F, const UnitStub &Stub);
/// Erases the markers.
void dropRecording(llvm::Function &F);

} // namespace fep

#endif
