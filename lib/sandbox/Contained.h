// Runs a command of a project, such as its build, in the sandbox.
//
// Unlike a test, the command keeps what it writes to its own folders. Whatever
// else it writes is gone when it ends, and so is every process that it started.
// A command that is stopped gets to clean up; see GentleStop.h.

#ifndef FEP_SANDBOX_CONTAINED_H
#define FEP_SANDBOX_CONTAINED_H

#include "sandbox/Sandbox.h"
#include "support/Subprocess.h"
#include <functional>
#include <set>

namespace fep {

struct Containment {
  /// The folders whose changes are real. They must exist.
  std::vector<std::string> Writable;
  /// The command gets the machine's network, and really writes what
  /// `FEP_WRITABLE` names. Set this only for code with no mutant in it.
  bool MayDownload = false;
  /// Zero for no limit.
  double Seconds = 0;
  /// Caps on memory and output. If they are set, the number of processes has a
  /// cap too.
  std::optional<Limits> Caps = {};
  /// The paths that earlier commands wrote, and whose changes were then
  /// dropped. See LostWrites.h.
  std::set<std::string> Lost = {};
  /// If set, is asked every few milliseconds whether the command may go on. It
  /// runs in a fork of fep, of which the command is a child.
  std::function<bool()> MayGoOn = {};
};

struct ContainedResult {
  CommandResult Ended;
  /// The paths outside its own folders that the command changed, and whose
  /// changes were dropped. Without `MayDownload`, only programs are listed,
  /// since such a command may run tests, which leave files of their own.
  std::set<std::string> Lost;
  /// The last write that the sandbox refused, worded as the cause of a
  /// `Hindrance`; or "".
  std::string Refused;
  /// Set if the command read a path whose changes by an earlier command were
  /// dropped.
  std::optional<Hindrance> Hindered;
};

/// Like `runCommand`, but in the sandbox. The first word of \p Command must be
/// an absolute path. Several threads may call this at once.
llvm::Expected<ContainedResult>
runContained(llvm::ArrayRef<std::string> Command, const std::string &Directory,
             const Containment &Within);

} // namespace fep

#endif
