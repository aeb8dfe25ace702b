#include "sandbox/CallAudit.h"

#include "llvm/ADT/STLExtras.h"
#include <csignal>
#include <filesystem>
#include <fmt/core.h>
#include <sys/syscall.h>
#include <sys/uio.h>

namespace fep {
namespace {

/// The start of the kernel's `struct sigaction`, which is not libc's.
struct Action {
  void (*Handler)(int);
  unsigned long Flags;
};

/// The others come from the kernel too, for a child, a timer or a descriptor.
/// A thread that gets one of these for a fault of its own is in no held call.
bool comesOnlyIfSent(int Signal) {
  return llvm::is_contained({SIGABRT, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT,
                             SIGPIPE, SIGQUIT, SIGSEGV, SIGSYS, SIGTERM,
                             SIGTRAP},
                            Signal);
}

bool isDash(pid_t Process) {
  std::error_code Gone;
  return std::filesystem::read_symlink(fmt::format("/proc/{}/exe", Process),
                                       Gone)
             .filename() == "dash";
}

/// It changes only libc's own copy of the caller's structure.
bool addRestart(const HeldCall &Call, Action Asked) {
  Asked.Flags |= SA_RESTART;
  const iovec Ours = {&Asked, sizeof Asked};
  const iovec Theirs = {reinterpret_cast<void *>(Call.Arguments[1]),
                        sizeof Asked};
  return process_vm_writev(Call.Caller, &Ours, 1, &Theirs, 1, 0) ==
         sizeof Asked;
}

} // namespace

void CallAudit::note(const HeldCall &Call) {
  HasGap |= LastId && Call.Id != *LastId + 1;
  LastId = Call.Id;
  if (Call.Number == SYS_kill)
    Sent.insert(Call.integer(1));
  // With `raise` and `abort`, a thread signals itself.
  if (Call.Number == SYS_tgkill && Call.integer(1) != Call.Caller)
    Sent.insert(Call.integer(2));
  if (Call.Number != SYS_rt_sigaction)
    return;
  const int Signal = Call.integer(0);
  const auto Asked = Call.valueAt<Action>(Call.Arguments[1]);
  if (Asked.Handler != SIG_DFL && Asked.Handler != SIG_IGN &&
      !(Asked.Flags & SA_RESTART) &&
      !(Signal == SIGCHLD && isDash(Call.Caller) && addRestart(Call, Asked)))
    Interrupting.insert(Signal);
}

bool CallAudit::isClean(const Outcome &Ended) const {
  // Then a cancelled call was made again, or its process died.
  if (llvm::all_of(Interrupting, [&](int Signal) {
        return comesOnlyIfSent(Signal) && !Sent.contains(Signal);
      }))
    return true;
  // `SIGKILL` ends a run that is out of steps or time. Had a failed call sent
  // it into a loop, that would make the call again.
  return !HasGap &&
         (Ended.Status.Signal == 0 || Ended.Status.Signal == SIGKILL);
}

} // namespace fep
