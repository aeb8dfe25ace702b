// A schema gives the runtime the addresses of its variables, and LLVM makes no
// tail call in a function whose variables have escaped. But the runtime keeps
// none of those addresses: it only reads and writes through them during a
// visit.

#ifndef FEP_PASSES_INSTRUMENT_TAILCALLS_H
#define FEP_PASSES_INSTRUMENT_TAILCALLS_H

#include "llvm/IR/Function.h"

namespace fep {

/// Lets the calls of \p Schema reuse its frame, if only its markers get the
/// address of a variable.
void markTailCalls(llvm::Function &Schema);

/// Gives each marked call that only a return follows a return of its own. Code
/// generation does that only for an optimized function.
void exposeTailCalls(llvm::Function &Copy);

} // namespace fep

#endif
