#include "sandbox/CallTrap.h"

#include "contract/architecture.h"
#include "sandbox/IpcGuard.h"
#include "sandbox/PathCalls.h"
#include "sandbox/Privileges.h"
#include <climits>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <sys/wait.h>

namespace fep {
namespace {

using namespace paths;

/// Marks an `execve` that is not to be held. It goes into the fourth argument,
/// which `execve` does not take.
constexpr uint32_t Unheld = 0x6665700a;

struct Filter {
  sock_filter Code[512] = {};
  uint16_t Size = 0;

  constexpr void add(uint16_t Operation, uint32_t Value, uint8_t IfSo = 0,
                     uint8_t IfNot = 0) {
    Code[Size++] = {Operation, IfSo, IfNot, Value};
  }
  constexpr void load(size_t Offset) { add(BPF_LD | BPF_W | BPF_ABS, Offset); }
  constexpr void end(uint32_t Action) { add(BPF_RET, Action); }

  constexpr void hold(uint32_t Call) {
    add(BPF_JMP | BPF_JEQ, Call, 0, 1);
    end(SECCOMP_RET_USER_NOTIF);
  }
  /// Holds \p Call only where the \p Test of an argument comes out as
  /// \p Wanted.
  constexpr void holdIf(uint32_t Call, unsigned Argument, uint16_t Test,
                        uint32_t Value, bool Wanted) {
    add(BPF_JMP | BPF_JEQ, Call, 0, 4);
    load(offsetof(seccomp_data, args) + sizeof(uint64_t) * Argument);
    add(BPF_JMP | Test, Value, Wanted, !Wanted);
    end(SECCOMP_RET_ALLOW);
    end(SECCOMP_RET_USER_NOTIF);
  }
};

constexpr void holdPaths(Filter &F, Trapped Which) {
  for (const auto &[Call, Argument, Traits, Flags] : Operands) {
    if (Traits & Opens && Which == Trapped::Effects)
      F.holdIf(Call, Argument + 1, BPF_JSET, O_ACCMODE | O_CREAT | O_TRUNC,
               true);
    // The runtime shows that it is alive by touching a descriptor. That call
    // has no path, and is not held.
    else if (Call == SYS_utimensat)
      F.holdIf(Call, Argument, BPF_JEQ, 0, false);
    else if (Traits & (Opens | Creates | Changes))
      F.hold(Call);
    else if (Which == Trapped::Effects)
      continue;
    else if (Call == SYS_execve)
      F.holdIf(Call, 3, BPF_JEQ, Unheld, false);
    else if (Flags) // As libc's `fstat` is.
      F.holdIf(Call, Flags, BPF_JSET, AT_EMPTY_PATH, false);
    else
      F.hold(Call);
  }
  // A filter cannot see the flags of `openat2`, so that call is refused. Its
  // callers can do without it.
  F.add(BPF_JMP | BPF_JEQ, SYS_openat2, 0, 1);
  F.end(SECCOMP_RET_ERRNO | ENOSYS);
}

constexpr void holdOtherEffects(Filter &F) {
  for (const uint32_t Call :
       {SYS_connect, SYS_sendmsg, SYS_sendmmsg, SYS_ftruncate, SYS_fallocate})
    F.hold(Call);
  // These two are held only if they have an address, or a new limit.
  F.holdIf(SYS_sendto, 5, BPF_JEQ, 0, false);
  F.holdIf(SYS_prlimit64, 2, BPF_JEQ, 0, false);
  for (const uint32_t Call : IpcCalls)
    F.hold(Call);
  for (const PrivilegedCall &Each : PrivilegedCalls)
    F.hold(Each.Number);
}

Filter makeFilter(TrappedCalls Calls) {
  const Trapped Which = Calls.Which;
  Filter F;
  // Unless a filter reads more than a call's number, the kernel works out its
  // answer for every call in advance, which takes longer than a short test.
  F.load(offsetof(seccomp_data, instruction_pointer));
  F.load(offsetof(seccomp_data, arch));
  F.add(BPF_JMP | BPF_JEQ, FEP_AUDIT_ARCH, 1, 0);
  F.end(SECCOMP_RET_ALLOW);
  F.load(offsetof(seccomp_data, nr));
  if (Which == Trapped::Renames) {
    for (const uint32_t Call : Renames)
      F.hold(Call);
  } else {
    holdPaths(F, Which);
    holdOtherEffects(F);
  }
  if (Calls.Mappings)
    F.holdIf(SYS_mmap, 3, BPF_JSET, MAP_ANONYMOUS | MAP_DENYWRITE, false);
  if (Which == Trapped::Audited) {
    F.hold(SYS_exit_group);
    F.holdIf(SYS_kill, 1, BPF_JEQ, SIGKILL, false);
    F.holdIf(SYS_tgkill, 2, BPF_JEQ, SIGKILL, false);
    F.holdIf(SYS_rt_sigaction, 1, BPF_JEQ, 0, false);
  }
  F.end(SECCOMP_RET_ALLOW);
  return F;
}

} // namespace

std::string HeldCall::descriptorPath(size_t Index) const {
  return integer(Index) == AT_FDCWD
             ? fmt::format("/proc/{}/cwd", Caller)
             : fmt::format("/proc/{}/fd/{}", Caller, integer(Index));
}

Descriptor HeldCall::duplicate(size_t Index) const {
  // `PIDFD_THREAD`, of Linux 6.9.
  constexpr int OfThread = O_EXCL;
  Descriptor Owner(static_cast<int>(syscall(SYS_pidfd_open, Caller, 0)));
  if (!Owner)
    Owner =
        Descriptor(static_cast<int>(syscall(SYS_pidfd_open, Caller, OfThread)));
  return Descriptor(
      static_cast<int>(syscall(SYS_pidfd_getfd, *Owner, integer(Index), 0)));
}

std::string HeldCall::bytesAt(uint64_t Address, size_t Size) const {
  std::string Bytes(Size, '\0');
  const iovec Ours = {Bytes.data(), Size};
  const iovec Theirs = {reinterpret_cast<void *>(Address), Size};
  Bytes.resize(
      std::max<ssize_t>(process_vm_readv(Caller, &Ours, 1, &Theirs, 1, 0), 0));
  return Bytes;
}

std::string HeldCall::textAt(uint64_t Address) const {
  const std::string Bytes = bytesAt(Address, PATH_MAX);
  return Bytes.substr(0, Bytes.find('\0'));
}

bool canTrapCalls() {
  // From 2 on, Yama keeps a parent out of its children's memory.
  int Yama = 0;
  std::ifstream("/proc/sys/kernel/yama/ptrace_scope") >> Yama;
  const HeldCall Own = {getpid(), 0, {}};
  if (Yama >= 2 || Own.bytesAt(reinterpret_cast<uint64_t>(&Yama), 1).empty())
    return false;
  const pid_t Probe = fork();
  if (Probe == 0)
    _exit(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
          trapCalls({Trapped::Renames}) < 0);
  int Status = -1;
  return Probe > 0 && waitpid(Probe, &Status, 0) == Probe && Status == 0;
}

int trapCalls(TrappedCalls Calls) {
  Filter Made = makeFilter(Calls);
  const sock_fprog Program = {Made.Size, Made.Code};
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                  SECCOMP_FILTER_FLAG_NEW_LISTENER |
                                      SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV |
                                      SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                                  &Program));
}

void answerOnSameCore(int Trap) {
  // Older headers lack `SECCOMP_IOCTL_NOTIF_SET_FLAGS` and its one flag.
  constexpr unsigned long SetFlags = SECCOMP_IOW(4, uint64_t), SyncWakeUp = 1;
  ioctl(Trap, SetFlags, SyncWakeUp);
}

void executeUntrapped(const char *Path, const char *const *Arguments,
                      const char *const *Environment) {
  syscall(SYS_execve, Path, Arguments, Environment, Unheld);
}

void answerCall(int Trap,
                llvm::function_ref<CallAnswer(const HeldCall &)> Decide) {
  seccomp_notif Held = {};
  if (ioctl(Trap, SECCOMP_IOCTL_NOTIF_RECV, &Held) != 0)
    return;
  HeldCall Call = {static_cast<pid_t>(Held.pid),
                   static_cast<uint32_t>(Held.data.nr),
                   {},
                   Held.id};
  std::ranges::copy(Held.data.args, Call.Arguments.begin());
  const CallAnswer Given = Decide(Call);
  const seccomp_notif_addfd Handed = {Held.id, SECCOMP_ADDFD_FLAG_SEND,
                                      static_cast<uint32_t>(Given.File), 0,
                                      Given.ClosesOnExec ? O_CLOEXEC : 0U};
  if (Given.File >= 0 && ioctl(Trap, SECCOMP_IOCTL_NOTIF_ADDFD, &Handed) >= 0)
    return;
  seccomp_notif_resp Reply = {Held.id, 0, 0, 0};
  if (!Given.Result)
    Reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  else if (*Given.Result < 0)
    Reply.error = static_cast<int32_t>(*Given.Result);
  else
    Reply.val = *Given.Result;
  ioctl(Trap, SECCOMP_IOCTL_NOTIF_SEND, &Reply);
}

} // namespace fep
