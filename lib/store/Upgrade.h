// Removes from a store what release 0.1.0 kept of the environment: the name of
// each variable, and a digest from which a short value could be guessed.

#ifndef FEP_STORE_UPGRADE_H
#define FEP_STORE_UPGRADE_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace fep::store {

/// Converts a `Provenance::Basis` of release 0.1.0 to the present form, that of
/// lib/reuse/Footprint.h, which has no variables. Returns nothing if \p Basis
/// is not of that release.
std::optional<std::string> upgradeBasis(llvm::StringRef Basis);

/// Rewrites each file of the store \p Folder that has such digests, and the
/// files of its shards too. The caller holds the lock. All results stay as they
/// are.
llvm::Error dropVariableDigests(const std::string &Folder);

} // namespace fep::store

#endif
