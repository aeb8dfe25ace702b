// Peels a tight loop's first iteration, so that later iterations skip the
// probes that it has already set. The history stays the same.

#ifndef FEP_PASSES_INSTRUMENT_PEELING_H
#define FEP_PASSES_INSTRUMENT_PEELING_H

#include "llvm/IR/PassManager.h"

namespace fep {

/// Gives each small innermost loop's first iteration code of its own, and drops
/// the markers of probes that are then sure to be set already.
void peelProbes(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

} // namespace fep

#endif
