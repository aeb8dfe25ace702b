// The machine's own mounts, as a worker with a mount namespace finds them, and
// how it makes them harmless.

#ifndef FEP_SANDBOX_MOUNTS_H
#define FEP_SANDBOX_MOUNTS_H

#include "sandbox/View.h"

namespace fep {

/// For each mount point, whether it can be written.
using MountTable = std::map<std::string, bool>;

MountTable readMounts();

/// Makes every mount read-only, closes all devices but the harmless and the
/// granted ones, and gives the caller terminals of its own.
llvm::Error protectMounts(const ViewSetup &Setup);

/// Lifts \p Attribute, such as `MOUNT_ATTR_RDONLY`, from the mount at \p Path.
bool liftFromMount(const std::string &Path, uint64_t Attribute);

} // namespace fep

#endif
