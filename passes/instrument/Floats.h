// What the pass must know of floating point.

#ifndef FEP_PASSES_INSTRUMENT_FLOATS_H
#define FEP_PASSES_INSTRUMENT_FLOATS_H

#include "llvm/IR/IRBuilder.h"

namespace fep {

/// A schema and the runtime pass each other a `float` as a `double`. C's
/// conversions would make a signalling NaN quiet, so these take their place.
/// They do the same as `fep_widen` and `fep_narrow` of runtime/arithmetic.h.
llvm::Value *widen(llvm::IRBuilder<> &B, llvm::Value *Float);
llvm::Value *narrow(llvm::IRBuilder<> &B, llvm::Value *Double);

/// Whether \p M reads the floating-point flags with no call of libm.
bool readsFloatFlagsInline(const llvm::Module &M);

} // namespace fep

#endif
