// Runs a tool that we trust, such as a compiler. Programs under test and a
// project's own commands run in a sandbox instead.

#ifndef FEP_SUPPORT_SUBPROCESS_H
#define FEP_SUPPORT_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace fep {

struct CommandResult {
  /// The command exited with status 0.
  bool Succeeded = false;
  /// The command's standard output and standard error, interleaved.
  std::string Messages;
  /// The command's exit status, or -1 if a signal ended it.
  int Status = 0;
  /// The command was stopped for passing a limit on its time or its output.
  bool WasStopped = false;
};

/// Runs \p Command with no input and waits for it to end. Its first word is
/// looked up in `PATH`. It runs in \p Directory, or in the current folder if
/// that is empty. Fails only if the command cannot start. Several threads may
/// call this at the same time.
llvm::Expected<CommandResult> runCommand(llvm::ArrayRef<std::string> Command,
                                         const std::string &Directory = {});

} // namespace fep

#endif
