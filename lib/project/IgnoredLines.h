// Finds the lines of a test's recipe that may fail without failing `make`, such
// as one that starts with `-`. A failure there kills no mutant.

#ifndef FEP_PROJECT_IGNOREDLINES_H
#define FEP_PROJECT_IGNOREDLINES_H

#include "project/MakeTests.h"
#include "project/Workspace.h"
#include "support/ScratchFolder.h"

namespace fep {

/// Sets `IsIgnored` in each such line among \p Calls. \p Found are the tests
/// that tracing \p Command gave, and only their lines are tried. \p Trace is a
/// folder for scratch files.
llvm::Error markIgnoredLines(const Workspace &In, const std::string &Command,
                             const ScratchFolder &Trace, const MakeTests &Found,
                             llvm::MutableArrayRef<ShellCall> Calls);

} // namespace fep

#endif
