// Has `make check` build the tests' programs, and run none of them.
//
// The trace runs one line at a time, since it tells by the clock which line
// wrote a file. The programs need not wait for that.

#ifndef FEP_PROJECT_BUILDAHEAD_H
#define FEP_PROJECT_BUILDAHEAD_H

#include "project/MakeTests.h"

namespace fep {

/// Runs \p Command, which is meant only to build, and returns whether it has
/// passed. If it starts a program of fep's after all, it is stopped, all
/// changes since \p Before are undone, and there is no result. It may write to
/// \p Scratch, and gets \p Variables.
llvm::Expected<std::optional<bool>>
runWithoutTests(const Workspace &In, const std::string &Command,
                std::vector<std::string> Variables,
                const ScratchFolder &Scratch, const Checkpoint &Before);

/// Makes, in parallel, the targets of \p Command whose recipes only compile and
/// link, and that depend on no other recipe. Returns whether it has compiled.
llvm::Expected<bool> buildAhead(const Workspace &In, const std::string &Command,
                                const Checkpoint &Before);

/// Whether one of \p Calls wrote source code other than its target. A Makefile
/// may rely on just the order of its recipes for such a file, so what was built
/// ahead may have missed it.
bool writesSourceAside(llvm::ArrayRef<ShellCall> Calls);

} // namespace fep

#endif
