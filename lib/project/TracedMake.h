// Runs `make` with trace-shell.sh in place of the Makefile's shell.

#ifndef FEP_PROJECT_TRACEDMAKE_H
#define FEP_PROJECT_TRACEDMAKE_H

#include "project/MakeTests.h"
#include "project/Workspace.h"

namespace fep {

/// A whole run of `make` may take this many times the limit for one test.
inline constexpr int MakeTimeFactor = 20;

/// Returns \p Command, which starts with `make`, changed to use trace-shell.sh.
std::string traced(const Workspace &In, const std::string &Command);

/// An option that keeps make from deleting the intermediate \p Files, with a
/// space before it; or "".
std::string keepingFiles(llvm::ArrayRef<std::string> Files);

/// The items of a file that trace-shell.sh wrote, each of which ends in a null.
std::vector<std::string> readList(const std::string &Path);
/// The calls in the folder \p Trace, in the order in which they started.
std::vector<ShellCall> readCalls(const std::string &Trace);

/// Backdates the files of the targets that are tests. A recipe that builds its
/// target and runs it must not seem done.
void makeOutdated(llvm::ArrayRef<std::string> TargetPaths);

/// Asks make which `SHELL` the Makefile in \p Folder chooses. trace-shell.sh
/// overrides that choice, and so must be told which shell to pass lines on to.
std::string shellIn(const Workspace &In, const std::string &Folder);

/// Finds the folders of \p Calls in which trace-shell.sh passed lines to the
/// wrong shell, and tells it the right one. Returns whether there were any, in
/// which case the trace should be repeated.
llvm::Expected<bool> correctShells(const Workspace &In,
                                   llvm::ArrayRef<ShellCall> Calls,
                                   ShellLookup ShellIn);

/// The error for a \p Command that ran out of time, after making \p Calls.
llvm::Error tookTooLong(const Workspace &In, const std::string &Command,
                        llvm::ArrayRef<ShellCall> Calls);

} // namespace fep

#endif
