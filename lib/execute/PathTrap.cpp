#include "execute/PathTrap.h"

#include "runtime/machine.h"
#include "support/Descriptor.h"
#include <climits>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

enum Trait : uint8_t {
  Creates = 1,
  Changes = 2,
  /// It acts on what a symbolic link leads to.
  Follows = 4,
  /// The argument before the path is its folder.
  At = 8,
  /// The argument after the path holds flags: those of `open`, which give the
  /// first three traits.
  Opens = 16,
  /// It opens the file, and takes no flags.
  OpensAnew = 32,
};

/// A path among the arguments of a system call.
struct Operand {
  uint32_t Call;
  unsigned Argument;
  unsigned Traits;
  /// The argument that may hold `AT_SYMLINK_NOFOLLOW`, if not 0.
  unsigned Flags = 0;
};

constexpr Operand Operands[] = {
    {SYS_openat, 1, At | Opens},
    {SYS_truncate, 0, Changes | Follows},
    {SYS_mkdirat, 1, At | Creates},
    {SYS_mknodat, 1, At | Creates},
    {SYS_symlinkat, 2, At | Creates},
    {SYS_bind, 1, Creates},
    {SYS_unlinkat, 1, At | Changes},
    // A file can be written through its new link.
    {SYS_linkat, 1, At | Changes},
    {SYS_linkat, 3, At | Creates},
    {SYS_renameat, 1, At | Changes},
    {SYS_renameat, 3, At | Creates | Changes},
    {SYS_renameat2, 1, At | Changes},
    {SYS_renameat2, 3, At | Creates | Changes},
    {SYS_fchmodat, 1, At | Changes | Follows},
    {SYS_fchownat, 1, At | Changes | Follows, 4},
    {SYS_utimensat, 1, At | Changes | Follows, 3},
    {SYS_newfstatat, 1, At | Follows, 3},
    {SYS_statx, 1, At | Follows, 2},
    {SYS_faccessat, 1, At | Follows},
    {SYS_faccessat2, 1, At | Follows, 3},
    {SYS_readlinkat, 1, At},
    {SYS_chdir, 0, Follows},
    {SYS_execve, 0, Follows},
    {SYS_execveat, 1, At | Follows, 4},
#ifdef SYS_open
    // Older forms, which newer processors lack.
    {SYS_open, 0, Opens},
    {SYS_creat, 0, Creates | Changes | Follows | OpensAnew},
    {SYS_mkdir, 0, Creates},
    {SYS_mknod, 0, Creates},
    {SYS_symlink, 1, Creates},
    {SYS_rmdir, 0, Changes},
    {SYS_unlink, 0, Changes},
    {SYS_link, 0, Changes},
    {SYS_link, 1, Creates},
    {SYS_rename, 0, Changes},
    {SYS_rename, 1, Creates | Changes},
    {SYS_chmod, 0, Changes | Follows},
    {SYS_chown, 0, Changes | Follows},
    {SYS_lchown, 0, Changes},
    {SYS_stat, 0, Follows},
    {SYS_lstat, 0, 0},
    {SYS_access, 0, Follows},
    {SYS_readlink, 0, 0},
#endif
};

/// In an argument that `execve` does not take.
constexpr uint32_t Unheld = 0x6665700a;

struct Filter {
  sock_filter Code[7 + 5 * std::size(Operands)] = {};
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
  /// Only where the \p Test of an argument comes out as \p Wanted.
  constexpr void holdIf(uint32_t Call, unsigned Argument, uint16_t Test,
                        uint32_t Value, bool Wanted) {
    add(BPF_JMP | BPF_JEQ, Call, 0, 4);
    load(offsetof(seccomp_data, args) + sizeof(uint64_t) * Argument);
    add(BPF_JMP | Test, Value, Wanted, !Wanted);
    end(SECCOMP_RET_ALLOW);
    end(SECCOMP_RET_USER_NOTIF);
  }
};

constexpr Filter makeFilter(Trapped Which) {
  Filter F;
  // Unless a filter reads more than a call's number, the kernel works out its
  // answer for every call in advance, which takes longer than a short test.
  F.load(offsetof(seccomp_data, instruction_pointer));
  F.load(offsetof(seccomp_data, arch));
  F.add(BPF_JMP | BPF_JEQ, FEP_AUDIT_ARCH, 1, 0);
  F.end(SECCOMP_RET_ALLOW);
  F.load(offsetof(seccomp_data, nr));
  for (const auto &[Call, Argument, Traits, Flags] : Operands) {
    if (Traits & Opens && Which == Trapped::Writes)
      F.holdIf(Call, Argument + 1, BPF_JSET, O_ACCMODE | O_CREAT | O_TRUNC,
               true);
    // The runtime shows life by touching a descriptor, with no path.
    else if (Call == SYS_utimensat)
      F.holdIf(Call, Argument, BPF_JEQ, 0, false);
    else if (Traits & (Opens | Creates | Changes))
      F.hold(Call);
    else if (Which == Trapped::Writes)
      continue;
    else if (Call == SYS_execve)
      F.holdIf(Call, 3, BPF_JEQ, Unheld, false);
    else if (Flags) // As libc's `fstat` is.
      F.holdIf(Call, Flags, BPF_JSET, AT_EMPTY_PATH, false);
    else
      F.hold(Call);
  }
  // Its flags are out of a filter's sight, and its callers can do without it.
  F.add(BPF_JMP | BPF_JEQ, SYS_openat2, 0, 1);
  F.end(SECCOMP_RET_ERRNO | ENOSYS);
  F.end(SECCOMP_RET_ALLOW);
  return F;
}

/// Up to \p Size bytes: fewer where the memory of \p Process ends.
std::string readMemory(pid_t Process, uint64_t Address, size_t Size) {
  std::string Bytes(Size, '\0');
  const iovec Ours = {Bytes.data(), Size};
  const iovec Theirs = {reinterpret_cast<void *>(Address), Size};
  Bytes.resize(
      std::max<ssize_t>(process_vm_readv(Process, &Ours, 1, &Theirs, 1, 0), 0));
  return Bytes;
}

/// The path as the caller spelled it. Empty if it gave none.
std::string spelling(const seccomp_notif &Held, const Operand &Which) {
  const auto &Arguments = Held.data.args;
  const bool IsAddress = Which.Call == SYS_bind;
  std::string Bytes = readMemory(
      static_cast<pid_t>(Held.pid), Arguments[Which.Argument],
      IsAddress ? std::min<size_t>(Arguments[2], PATH_MAX) : PATH_MAX);
  if (IsAddress)
    Bytes.erase(0, Bytes[0] == AF_UNIX ? sizeof(sa_family_t) : Bytes.size());
  return Bytes.substr(0, Bytes.find('\0'));
}

unsigned traitsOf(const seccomp_data &Call, const Operand &Which) {
  if (Which.Flags && (Call.args[Which.Flags] & AT_SYMLINK_NOFOLLOW))
    return Which.Traits & ~Follows;
  if (!(Which.Traits & Opens))
    return Which.Traits;
  const uint64_t Flags = Call.args[Which.Argument + 1];
  // A file with no name harms nothing.
  if ((Flags & O_TMPFILE) == O_TMPFILE)
    return 0;
  if ((Flags & O_CREAT) && (Flags & O_EXCL))
    return Creates;
  return (Flags & O_CREAT ? Creates : 0) | (Flags & O_NOFOLLOW ? 0 : Follows) |
         (Flags & (O_ACCMODE | O_TRUNC) ? Changes : 0);
}

bool opens(const seccomp_data &Call, const Operand &Which) {
  if (!(Which.Traits & Opens))
    return Which.Traits & OpensAnew;
  const uint64_t Flags = Call.args[Which.Argument + 1];
  return (Flags & O_TMPFILE) != O_TMPFILE && !(Flags & O_PATH);
}

/// These lead elsewhere for the worker than for the run, as /dev/stdout does.
bool dependsOnReader(llvm::StringRef Path) {
  return Path.starts_with("/proc/") || Path.starts_with("/dev/fd/") ||
         Path.starts_with("/dev/std");
}

/// Empty if it leads nowhere, so that the call will fail by itself.
std::string resolve(fs::path Path, bool FollowsLast) {
  constexpr int MostLinks = 40;
  std::error_code Problem;
  for (int Links = 0; Links < MostLinks; ++Links) {
    if (!Path.has_filename())
      Path = Path.parent_path();
    const Descriptor Folder(open(Path.parent_path().c_str(), O_PATH));
    const fs::path Real =
        fs::read_symlink(fmt::format("/proc/self/fd/{}", *Folder), Problem);
    if (Problem)
      break;
    Path = (Real / Path.filename()).lexically_normal();
    const fs::path Target = FollowsLast ? fs::read_symlink(Path, Problem) : "";
    if (Target.empty())
      return Path;
    Path = Real / Target;
    if (dependsOnReader(Path.native()))
      break;
  }
  return "";
}

std::optional<Access> describe(const seccomp_notif &Held, const Operand &Which,
                               llvm::StringRef Own) {
  errno = 0;
  const fs::path Spelled = spelling(Held, Which);
  if (errno == EPERM)
    return Access();
  if (Spelled.empty() || dependsOnReader(Spelled.native()) ||
      Spelled.parent_path() == Own.str())
    return std::nullopt;
  const int Folder = Which.Traits & At
                         ? static_cast<int>(Held.data.args[Which.Argument - 1])
                         : AT_FDCWD;
  const fs::path Start = Folder == AT_FDCWD
                             ? fmt::format("/proc/{}/cwd", Held.pid)
                             : fmt::format("/proc/{}/fd/{}", Held.pid, Folder);
  const unsigned Traits = traitsOf(Held.data, Which);
  std::error_code NoFolder;
  const fs::path Whole = Spelled.is_absolute()
                             ? Spelled
                             : fs::read_symlink(Start, NoFolder) / Spelled;
  if (NoFolder && NoFolder != std::errc::permission_denied)
    return std::nullopt;
  return Access{resolve(Start / Spelled, Traits & Follows),
                (Traits & Creates) != 0, (Traits & Changes) != 0,
                opens(Held.data, Which), NoFolder ? "" : Whole};
}

} // namespace

bool canTrapPaths() {
  // From 2 on, Yama keeps a parent out of its children's memory.
  int Yama = 0;
  std::ifstream("/proc/sys/kernel/yama/ptrace_scope") >> Yama;
  if (Yama >= 2 ||
      readMemory(getpid(), reinterpret_cast<uint64_t>(&Yama), 1).empty())
    return false;
  const pid_t Probe = fork();
  if (Probe == 0)
    _exit(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
          trapPaths(Trapped::Writes) < 0);
  int Status = -1;
  return Probe > 0 && waitpid(Probe, &Status, 0) == Probe && Status == 0;
}

int trapPaths(Trapped Which) {
  static constinit Filter OfWrites = makeFilter(Trapped::Writes);
  static constinit Filter OfAll = makeFilter(Trapped::All);
  Filter &Made = Which == Trapped::All ? OfAll : OfWrites;
  const sock_fprog Program = {Made.Size, Made.Code};
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                  SECCOMP_FILTER_FLAG_NEW_LISTENER |
                                      SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV |
                                      SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                                  &Program));
}

void executeUntrapped(const char *Path, const char *const *Arguments,
                      const char *const *Environment) {
  syscall(SYS_execve, Path, Arguments, Environment, Unheld);
}

void answerCall(int Trap, llvm::StringRef Own,
                llvm::function_ref<bool(const Access &)> IsAllowed) {
  seccomp_notif Held = {};
  if (ioctl(Trap, SECCOMP_IOCTL_NOTIF_RECV, &Held) != 0)
    return;
  seccomp_notif_resp Answer = {Held.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  for (const Operand &Each : Operands)
    if (Each.Call == static_cast<uint32_t>(Held.data.nr))
      if (const std::optional<Access> Wanted = describe(Held, Each, Own);
          Wanted && !IsAllowed(*Wanted)) {
        Answer = {Held.id, 0, -EACCES, 0};
        break;
      }
  ioctl(Trap, SECCOMP_IOCTL_NOTIF_SEND, &Answer);
}

} // namespace fep
