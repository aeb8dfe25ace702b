// Lists the machine's mounts, and makes them harmless within a worker's mount
// namespace.

#ifndef FEP_SANDBOX_MOUNTS_H
#define FEP_SANDBOX_MOUNTS_H

#include "sandbox/View.h"

namespace fep {

/// For each mount point, whether it can be written.
using MountTable = std::map<std::string, bool>;

MountTable readMounts();

/// Makes every mount read-only, and gives the caller terminals of its own. Only
/// the harmless devices, and those that `FEP_WRITABLE` names, can still be
/// opened.
llvm::Error protectMounts(const ViewSetup &Setup);

/// Clears \p Attribute, such as `MOUNT_ATTR_RDONLY`, on the mount at \p Path.
bool liftFromMount(const std::string &Path, uint64_t Attribute);

} // namespace fep

#endif
