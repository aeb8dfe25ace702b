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

/// Whether \p Signal can interrupt a held call only if a process sends it. The
/// kernel raises some of these for a thread's own fault, but that thread is
/// then in no held call. Other signals can also come from the kernel, for a
/// child, a timer or a descriptor.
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

/// Adds `SA_RESTART` to a held `rt_sigaction`. This changes only libc's own
/// copy of the caller's structure.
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
  // If no signal could fail a call, any cancelled call was made again, or its
  // process died.
  if (llvm::all_of(Interrupting, [&](int Signal) {
        return comesOnlyIfSent(Signal) && !Sent.contains(Signal);
      }))
    return true;
  // A run that died by a signal may hide a last gap. `SIGKILL` is the
  // exception, since it ends a run that is out of steps or time. If a failed
  // call had sent that run into a loop, the loop would have made the call
  // again, and shown the gap.
  return !HasGap &&
         (Ended.Status.Signal == 0 || Ended.Status.Signal == SIGKILL);
}

} // namespace fep
