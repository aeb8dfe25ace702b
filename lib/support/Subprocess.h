// Runs a tool that we trust, such as a compiler. Programs under test and a
// project's own commands run in a sandbox instead.

#ifndef FEP_SUPPORT_SUBPROCESS_H
#define FEP_SUPPORT_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace fep {

struct CommandResult {
  /// It exited with status 0.
  bool Succeeded = false;
  /// Its standard output and standard error, as they came.
  std::string Messages;
  /// Its exit status, or -1 if a signal ended it.
  int Status = 0;
  /// It was ended for going past a limit on its time or its output.
  bool WasStopped = false;
};

/// Runs \p Command, whose first word is looked up in `PATH`, to its end in
/// \p Directory (empty for the current one), with no input. Fails only if it
/// cannot start. Threads may call this at once.
llvm::Expected<CommandResult> runCommand(llvm::ArrayRef<std::string> Command,
                                         const std::string &Directory = {});

} // namespace fep

#endif
