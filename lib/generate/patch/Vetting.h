// Keeps only the additions that compile without a warning, and with which their
// programs still pass.
//
// A take was played alone. In its file it runs after other cases, which may
// have left some state, and before others, which may need some.

#ifndef FEP_GENERATE_PATCH_VETTING_H
#define FEP_GENERATE_PATCH_VETTING_H

#include "generate/patch/Draft.h"
#include "generate/patch/PlainCopy.h"

namespace fep {

/// Removes the other \p Additions. After the deadline of \p Workers, it also
/// removes those that are still in doubt. \p Plain must have the players, and
/// has them no longer afterwards.
llvm::Error vet(std::vector<StagedAddition> &Additions, const Theatre &In,
                const PlainCopy &Plain, const WorkerSetup &Workers);

} // namespace fep

#endif
