// Takes out of a store what the first release kept there of the environment:
// the name of each variable, and a digest from which a short value can be
// found.

#ifndef FEP_STORE_UPGRADE_H
#define FEP_STORE_UPGRADE_H

#include "llvm/Support/Error.h"
#include <string>

namespace fep::store {

/// Rewrites each file of the store \p Folder that has such digests, those of
/// its shards too. The caller holds the lock. All results stay as they are.
llvm::Error dropVariableDigests(const std::string &Folder);

} // namespace fep::store

#endif
