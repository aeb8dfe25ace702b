// Which lines of a test's recipe may fail without failing `make`.

#ifndef FEP_PROJECT_IGNOREDLINES_H
#define FEP_PROJECT_IGNOREDLINES_H

#include "project/MakeTests.h"
#include "project/Workspace.h"
#include "support/ScratchFolder.h"

namespace fep {

/// Sets `IsIgnored` in those of \p Calls that belong to the tests \p Found by
/// tracing \p Command.
llvm::Error markIgnoredLines(const Workspace &In, const std::string &Command,
                             const ScratchFolder &Trace, const MakeTests &Found,
                             llvm::MutableArrayRef<ShellCall> Calls);

} // namespace fep

#endif
