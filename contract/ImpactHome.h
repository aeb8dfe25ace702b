// Names a function for impact analysis, in the pass and in `fep` alike.

#ifndef FEP_CONTRACT_IMPACTHOME_H
#define FEP_CONTRACT_IMPACTHOME_H

#include "llvm/Support/DJB.h"
#include "llvm/Support/Path.h"

namespace fep {

/// The `function` of a `fep_impact_place`.
inline uint32_t impactHomeOf(llvm::StringRef File, llvm::StringRef Function) {
  return llvm::djbHash(Function,
                       llvm::djbHash(llvm::sys::path::filename(File)));
}

} // namespace fep

#endif
