// Keeps what a trace of `make` found, so that the next run need not run the
// tests again just to find them.
//
// A trace is kept until something other than the text of measured code changes.
// A Makefile may read even that, as for a version. So make still runs, to bring
// the programs up to date, and must come to just the same lines of tests.

#ifndef FEP_PROJECT_KEPTTRACE_H
#define FEP_PROJECT_KEPTTRACE_H

#include "project/MakeTests.h"

namespace fep {

/// Keeps \p Found, which \p Command gave by its \p Calls, unless make cannot
/// bring their programs up to date without running a test. \p MayBuildAhead
/// says that `buildAhead` suits this Makefile.
llvm::Error keepTrace(const Workspace &In, const std::string &Command,
                      llvm::ArrayRef<ShellCall> Calls, const MakeTests &Found,
                      bool MayBuildAhead);

/// Returns the kept tests of \p Command, with no `Calls`, and with their
/// programs up to date. If they may not hold any more, forgets them, and leaves
/// the workspace as it was at \p Before.
llvm::Expected<std::optional<MakeTests>> recallTrace(const Workspace &In,
                                                     const std::string &Command,
                                                     const Checkpoint &Before);

} // namespace fep

#endif
