// Runs `make` with trace-shell.sh in place of the Makefile's shell.

#ifndef FEP_PROJECT_TRACEDMAKE_H
#define FEP_PROJECT_TRACEDMAKE_H

#include "project/MakeTests.h"
#include "project/Workspace.h"

namespace fep {

/// How many times the limit for one test a whole run of `make` may take.
inline constexpr int MakeTimeFactor = 20;

/// \p Command, which starts with `make`, with our shell.
std::string traced(const Workspace &In, const std::string &Command);

/// The Makefile's own choice of shell is lost to ours, so it is asked for that.
std::string shellIn(const Workspace &In, const std::string &Folder);

/// Tells our shell of the folders in which it has stood for the wrong one.
/// Returns whether there are any.
llvm::Expected<bool> correctShells(const Workspace &In,
                                   llvm::ArrayRef<ShellCall> Calls,
                                   ShellLookup ShellIn);

/// The error for a \p Command that was stopped, after making \p Calls.
llvm::Error tookTooLong(const Workspace &In, const std::string &Command,
                        llvm::ArrayRef<ShellCall> Calls);

} // namespace fep

#endif
