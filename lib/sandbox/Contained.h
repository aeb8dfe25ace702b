// Runs a command of a project, such as its build, in the sandbox.
//
// Unlike a test, it keeps what it writes to its own folders. Whatever else it
// writes is gone when it ends, and so is every process that it started.

#ifndef FEP_SANDBOX_CONTAINED_H
#define FEP_SANDBOX_CONTAINED_H

#include "sandbox/Sandbox.h"
#include "support/Subprocess.h"
#include <set>

namespace fep {

struct Containment {
  /// The folders whose changes are real. They must exist.
  std::vector<std::string> Writable;
  /// It gets the machine's network, and really writes what `FEP_WRITABLE`
  /// names. That is only for code with no mutant in it.
  bool MayDownload = false;
  /// Zero for no limit.
  double Seconds = 0;
  /// On memory and output, and with them on the number of processes.
  std::optional<Limits> Caps = {};
  /// What earlier commands wrote in vain. See LostWrites.h.
  std::set<std::string> Lost = {};
};

struct ContainedResult {
  CommandResult Ended;
  /// The paths outside its own folders that it changed, to no effect. Of a
  /// command that may run tests, which leave files of their own, only programs.
  std::set<std::string> Lost;
  /// The last write that it was refused, as a `Hindrance`'s cause; or "".
  std::string Refused;
  /// It read what an earlier command wrote in vain.
  std::optional<Hindrance> Hindered;
};

/// As `runCommand`, but the first word is an absolute path. Threads may call
/// this at once.
llvm::Expected<ContainedResult>
runContained(llvm::ArrayRef<std::string> Command, const std::string &Directory,
             const Containment &Within);

} // namespace fep

#endif
