// Holds a run at some of its system calls, until the worker has answered them.
// This is seccomp's user notification, of Linux 5.19.
//
// A run could change an argument after it was read, so this stops only
// accidents. A signal whose handler lacks `SA_RESTART` can fail a held call
// with `EINTR`.

#ifndef FEP_SANDBOX_CALLTRAP_H
#define FEP_SANDBOX_CALLTRAP_H

#include "sandbox/Sandbox.h"
#include "support/Descriptor.h"
#include <array>
#include <cstring>

namespace fep {

/// Which calls are held. Each set includes those before it.
enum class Trapped : uint8_t {
  None,
  Renames,
  /// Those that could change something outside the run.
  Effects,
  /// Every call that names a file.
  All,
  /// Also those that CallAudit.h needs.
  Audited
};

struct HeldCall {
  /// The thread that made it.
  pid_t Caller;
  uint32_t Number;
  std::array<uint64_t, 6> Arguments;
  /// One more than that of the call which the run's trap held before it.
  uint64_t Id = 0;

  int integer(size_t Index) const { return static_cast<int>(Arguments[Index]); }
  /// Where /proc shows the descriptor that is argument \p Index.
  std::string descriptorPath(size_t Index) const;
  /// Up to \p Size bytes: fewer where the caller's memory ends.
  std::string bytesAt(uint64_t Address, size_t Size) const;
  std::string textAt(uint64_t Address) const;

  /// Zero as far as it cannot be read.
  template <typename T> T valueAt(uint64_t Address) const {
    T Value = {};
    const std::string Bytes = bytesAt(Address, sizeof Value);
    std::memcpy(&Value, Bytes.data(), Bytes.size());
    return Value;
  }
};

/// By default, the kernel goes on to carry out the call.
struct CallAnswer {
  /// What the call returns instead: a value, or a negated `errno`.
  std::optional<int64_t> Result = {};
  /// Set if the call would fare otherwise outside the sandbox.
  std::optional<Hindrance> Hindered = {};
  /// If it is open, the call returns a duplicate of it.
  int File = -1;
  bool ClosesOnExec = false;
};

bool canTrapCalls();

/// Sets the trap for the caller and all that it starts, and returns a
/// descriptor that is readable while a call is held, or -1. It allocates
/// nothing.
int trapCalls(Trapped Which);

/// Has the run and the worker take turns on one core, which is several times
/// quicker than waking another. It needs Linux 6.6, and does no harm before.
void answerOnSameCore(int Trap);

/// An `execve` that is not held, since the worker waits for it.
void executeUntrapped(const char *Path, const char *const *Arguments,
                      const char *const *Environment);

/// Ends the call that \p Trap holds as \p Decide says.
void answerCall(int Trap,
                llvm::function_ref<CallAnswer(const HeldCall &)> Decide);

} // namespace fep

#endif
