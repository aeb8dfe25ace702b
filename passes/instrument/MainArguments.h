// Lets the runtime give `main` other arguments than the process has. One
// process of `fep generate` then tries many command lines.

#ifndef FEP_PASSES_INSTRUMENT_MAINARGUMENTS_H
#define FEP_PASSES_INSTRUMENT_MAINARGUMENTS_H

#include "llvm/IR/Module.h"

namespace fep {

/// Does nothing unless \p M defines a `main` that has arguments.
void divertMainArguments(llvm::Module &M);

} // namespace fep

#endif
