// Holds a run at each system call that names a file, until the worker lets it
// go on. This is seccomp's user notification, of Linux 5.19.
//
// A run could change the path after it was read, so this stops only accidents.
// A signal whose handler lacks `SA_RESTART` can fail a held call with `EINTR`.

#ifndef FEP_EXECUTE_PATHTRAP_H
#define FEP_EXECUTE_PATHTRAP_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// Which calls are held.
enum class Trapped : uint8_t { None, Writes, All };

struct Access {
  /// Absolute, with symbolic links followed as the call would follow them.
  /// Empty if it leads nowhere.
  std::string Path;
  bool MayCreate = false;
  /// It may change or remove what is there.
  bool MayChange = false;
  /// It only opens it.
  bool Opens = false;
  /// Absolute too, but as the call spelled it. Empty if that cannot be read.
  std::string Spelled = {};
};

bool canTrapPaths();

/// Sets the trap for the caller and all that it starts, and returns a
/// descriptor that is readable while a call is held, or -1. It allocates
/// nothing.
int trapPaths(Trapped Which);

/// An `execve` that is not held, since the worker waits for it.
void executeUntrapped(const char *Path, const char *const *Arguments,
                      const char *const *Environment);

/// Lets the call that \p Trap holds go on if \p IsAllowed says so of each of
/// its paths, and otherwise fails it with `EACCES`. Files of the folder
/// \p Own, and of /proc, are allowed unasked.
void answerCall(int Trap, llvm::StringRef Own,
                llvm::function_ref<bool(const Access &)> IsAllowed);

} // namespace fep

#endif
