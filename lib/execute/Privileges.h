// What a run keeps of root's privileges.

#ifndef FEP_EXECUTE_PRIVILEGES_H
#define FEP_EXECUTE_PRIVILEGES_H

#include "execute/Protections.h"

namespace fep {

/// Leaves the programs that the caller starts only those capabilities whose
/// effects stay in the sandbox. With namespaces the caller keeps its own, since
/// it mounts.
llvm::Error withholdPrivileges(const Protections &With);

} // namespace fep

#endif
