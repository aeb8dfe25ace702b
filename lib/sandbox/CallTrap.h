// Holds a run at some of its system calls, until the worker has answered them.
// This uses seccomp's user notification, as Linux 5.19 has it.
//
// A run could change an argument after the worker has read it, so this guards
// only against accidents. A signal whose handler lacks `SA_RESTART` can fail a
// held call with `EINTR`.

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
  /// The calls that could change something outside the run.
  Effects,
  /// Every call that names a file.
  All,
  /// Also the calls that CallAudit.h needs.
  Audited
};

struct TrappedCalls {
  Trapped Which = Trapped::None;
  /// Also hold the mapping of a file, unless by the dynamic loader.
  bool Mappings = false;
};

struct HeldCall {
  /// The thread that made the call.
  pid_t Caller;
  uint32_t Number;
  std::array<uint64_t, 6> Arguments;
  /// The kernel's number for this call. It is one more than the number of the
  /// run's previous held call.
  uint64_t Id = 0;

  int integer(size_t Index) const { return static_cast<int>(Arguments[Index]); }
  /// Where /proc shows the descriptor that is argument \p Index.
  std::string descriptorPath(size_t Index) const;
  /// A duplicate of that descriptor, where the worker is allowed one.
  Descriptor duplicate(size_t Index) const;
  /// Reads \p Size bytes of the caller's memory, or fewer where that memory
  /// ends.
  std::string bytesAt(uint64_t Address, size_t Size) const;
  std::string textAt(uint64_t Address) const;

  /// Reads a value from the caller's memory. Bytes that cannot be read are
  /// zero.
  template <typename T> T valueAt(uint64_t Address) const {
    T Value = {};
    const std::string Bytes = bytesAt(Address, sizeof Value);
    std::memcpy(&Value, Bytes.data(), Bytes.size());
    return Value;
  }
};

/// What becomes of a held call. By default, the kernel goes on to carry it out.
struct CallAnswer {
  /// What the call returns instead: a value, or a negated `errno`.
  std::optional<int64_t> Result = {};
  /// Set if the call would have another result outside the sandbox.
  std::optional<Hindrance> Hindered = {};
  /// Unless this is -1, the call returns a duplicate of this descriptor of the
  /// worker's.
  int File = -1;
  bool ClosesOnExec = false;
};

bool canTrapCalls();

/// Sets the trap for the caller and for every process that it starts. Returns a
/// descriptor that is readable while a call is held, or -1 on failure. This
/// function allocates nothing.
int trapCalls(TrappedCalls Calls);

/// Has the run and the worker alternate on one core, which is several times
/// quicker than waking another core. This needs Linux 6.6, and does no harm on
/// earlier kernels.
void answerOnSameCore(int Trap);

/// An `execve` that the trap does not hold. The worker is waiting for this call
/// to end, and so could not answer it.
void executeUntrapped(const char *Path, const char *const *Arguments,
                      const char *const *Environment);

/// Takes the call that \p Trap holds, and answers it as \p Decide says.
void answerCall(int Trap,
                llvm::function_ref<CallAnswer(const HeldCall &)> Decide);

} // namespace fep

#endif
