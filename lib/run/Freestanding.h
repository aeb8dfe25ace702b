// Stops a run whose tests start a program without the C library. fep cannot
// switch a mutant on in such a program, so it would miss that program's kills.

#ifndef FEP_RUN_FREESTANDING_H
#define FEP_RUN_FREESTANDING_H

#include "run/Preparation.h"

namespace fep {

/// Call this once a project's tests have been surveyed.
llvm::Error refuseFreestanding(const Prepared &Ready);

} // namespace fep

#endif
