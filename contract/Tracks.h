// Which track a function sets when it is called. The pass and `fep` must agree
// on that.

#ifndef FEP_CONTRACT_TRACKS_H
#define FEP_CONTRACT_TRACKS_H

#include "contract/abi.h"
#include "llvm/Support/xxhash.h"

namespace fep {

inline uint16_t trackOf(llvm::StringRef Function) {
  return llvm::xxh3_64bits(Function) % FEP_TRACKS;
}

} // namespace fep

#endif
