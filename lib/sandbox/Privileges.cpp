#include "sandbox/Privileges.h"

#include "contract/stub.h"
#include "sandbox/FileWatch.h"
#include "support/Error.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>

namespace fep {

/// Root needs these to read and write any file. The view decides where it can
/// write.
constexpr uint32_t OverFiles =
    1 << CAP_CHOWN | 1 << CAP_DAC_OVERRIDE | 1 << CAP_FOWNER | 1 << CAP_FSETID;
/// For a test that serves a port below 1024, or gives up being root.
constexpr uint32_t ForServers =
    1 << CAP_NET_BIND_SERVICE | 1 << CAP_SETUID | 1 << CAP_SETGID;
/// Root needs `CAP_SETFCAP` to stay root in a user namespace of its own.
constexpr uint32_t InNamespaces = 1 << CAP_KILL | 1U << CAP_SETFCAP;

llvm::Error withholdPrivileges(const Protections &With) {
  uint64_t Kept = OverFiles | ForServers | (With.Namespaces ? InNamespaces : 0);

  // A program that root starts gets the bounding set and the inheritable one.
  bool IsBounded = true;
  for (int Each = 0, Has; (Has = prctl(PR_CAPBSET_READ, Each)) >= 0; ++Each)
    if (Has && !(Kept >> Each & 1))
      IsBounded &= prctl(PR_CAPBSET_DROP, Each) == 0;

  __user_cap_header_struct Header = {_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct Sets[_LINUX_CAPABILITY_U32S_3] = {};
  if (syscall(SYS_capget, &Header, Sets) != 0)
    return systemError("read the capabilities");
  for (auto &Word : Sets) {
    Word.inheritable &= Kept;
    // With no new privileges, a program gets no more than its starter has.
    if (!IsBounded) {
      Word.permitted &= Kept;
      Word.effective &= Kept;
    }
    Kept >>= 32;
  }
  if (syscall(SYS_capset, &Header, Sets) != 0)
    return systemError("give up capabilities");
  return llvm::Error::success();
}

static bool needsPrivilege(const HeldCall &Call) {
  switch (Call.Number) {
  case SYS_unshare:
    // Anyone may make a user namespace, and others along with it.
    return !(Call.integer(0) & CLONE_NEWUSER) &&
           (Call.integer(0) & ~(CLONE_FILES | CLONE_FS | CLONE_SYSVSEM)) != 0;
  case SYS_setpriority:
    return Call.integer(2) < getpriority(PRIO_PROCESS, Call.Caller);
  case SYS_sched_setscheduler:
    return (Call.integer(1) & ~SCHED_RESET_ON_FORK) == SCHED_FIFO ||
           (Call.integer(1) & ~SCHED_RESET_ON_FORK) == SCHED_RR;
  case SYS_socket:
    return Call.integer(0) == AF_PACKET ||
           ((Call.integer(0) == AF_INET || Call.integer(0) == AF_INET6) &&
            (Call.integer(1) & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) == SOCK_RAW);
  case SYS_mknodat:
    return S_ISCHR(Call.integer(2)) || S_ISBLK(Call.integer(2));
  default:
    return true;
  }
}

/// A worker of root's keeps the capabilities that fep was started with.
static bool userHas(int Capability) {
  __user_cap_header_struct Header = {_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct Sets[_LINUX_CAPABILITY_U32S_3] = {};
  return geteuid() == 0 && syscall(SYS_capget, &Header, Sets) == 0 &&
         (Sets[CAP_TO_INDEX(Capability)].effective & CAP_TO_MASK(Capability));
}

std::optional<Hindrance> lackOfPrivilege(const HeldCall &Call) {
  for (const auto &[Number, Capability, Action] : PrivilegedCalls)
    if (Number == Call.Number && needsPrivilege(Call) && userHas(Capability))
      return Hindrance{Action, "no mutant may have that privilege of root's; "
                               "run fep as an ordinary user"};
  return std::nullopt;
}

/// The user by whose rights \p Thread opens files.
static uid_t userOf(pid_t Thread) {
  std::ifstream Status(fmt::format("/proc/{}/status", Thread));
  for (std::string Word; Status >> Word && Word != "Uid:";) {
  }
  uid_t Real = 0, Effective = 0, Saved = 0, ForFiles = 0;
  Status >> Real >> Effective >> Saved >> ForFiles;
  return ForFiles;
}

/// The part of \p Path that keeps other users from using it as \p Mode says.
static std::string closedPart(std::filesystem::path Path, mode_t Mode) {
  for (; Path.has_relative_path(); Path = Path.parent_path(), Mode = S_IXOTH)
    if (struct stat Status = {};
        stat(Path.c_str(), &Status) == 0 && !(Status.st_mode & Mode))
      return Path;
  return "";
}

std::optional<Hindrance> lackOfAccess(const HeldCall &Call,
                                      llvm::ArrayRef<Access> Wanted,
                                      const std::string &ExchangeFolder) {
  if (Call.Number != SYS_openat)
    return std::nullopt;
  std::string Closed;
  if (!Wanted.empty()) {
    if (Wanted.front().Path.ends_with("/" FEP_RUNTIME_LIBRARY))
      Closed = closedPart(Wanted.front().Path, S_IROTH);
  } else if ((Call.integer(2) & O_ACCMODE) == O_RDWR) {
    if (const std::string Path = Call.textAt(Call.Arguments[1]);
        isWithin(Path, ExchangeFolder))
      Closed = closedPart(Path, S_IWOTH);
  }
  if (Closed.empty() || geteuid() != 0 || userOf(Call.Caller) == 0)
    return std::nullopt;
  return Hindrance{"being measured once it has given up being root, since " +
                       quotedPath(Closed) + " is closed to other users",
                   "use the full sandbox, with fep and $TMPDIR in folders that "
                   "all users can enter"};
}

} // namespace fep
