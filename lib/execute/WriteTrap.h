// Holds a run at each system call that changes a file by its path, until the
// worker lets it go on. This is seccomp's user notification, of Linux 5.19.
//
// A run could change the path after it was read, so this stops only accidents.

#ifndef FEP_EXECUTE_WRITETRAP_H
#define FEP_EXECUTE_WRITETRAP_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace fep {

struct Write {
  /// Absolute, with symbolic links followed as the call would follow them.
  std::string Path;
  bool MayCreate = false;
  /// It may change or remove what is there.
  bool MayChange = false;
  /// It only opens it.
  bool Opens = false;
};

bool canTrapWrites();

/// Sets the trap for the caller and all that it starts, and returns a
/// descriptor that is readable while a call is held, or -1. It allocates
/// nothing.
int trapWrites();

/// Lets the call that \p Trap holds go on if \p IsAllowed says so of each of
/// its paths, and otherwise fails it with `EACCES`.
void answerWrite(int Trap, llvm::function_ref<bool(const Write &)> IsAllowed);

} // namespace fep

#endif
