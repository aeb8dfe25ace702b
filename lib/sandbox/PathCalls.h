// A table of the system calls that name a file, and the decoding of a held call
// into its accesses to files.

#ifndef FEP_SANDBOX_PATHCALLS_H
#define FEP_SANDBOX_PATHCALLS_H

#include "sandbox/CallTrap.h"
#include "llvm/ADT/SmallVector.h"
#include <sys/syscall.h>

namespace fep {
namespace paths {

/// What a call does with one of its paths, and how it is given that path.
enum Trait : uint8_t {
  Creates = 1,
  Changes = 2,
  /// The call acts on what a symbolic link leads to.
  Follows = 4,
  /// The argument before the path is a descriptor of the folder where the path
  /// starts.
  At = 8,
  /// The argument after the path holds the flags of `open`. Those flags decide
  /// the first three traits.
  Opens = 16,
  /// The call opens the file, and takes no flags.
  OpensAnew = 32,
  /// The argument is a descriptor instead of a path.
  IsDescriptor = 64,
};

/// A path among the arguments of a system call.
struct Operand {
  uint32_t Call;
  unsigned Argument;
  unsigned Traits;
  /// The index of the argument that may hold `AT_SYMLINK_NOFOLLOW`, or 0 if
  /// there is none.
  unsigned Flags = 0;
};

/// The call `fchmodat2` of Linux 6.6, which has this number on every processor.
inline constexpr uint32_t Fchmodat2 = 452;

inline constexpr Operand Operands[] = {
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
    {Fchmodat2, 1, At | Changes | Follows, 3},
    {SYS_fchmod, 0, Changes | IsDescriptor},
    {SYS_fchown, 0, Changes | IsDescriptor},
    {SYS_setxattr, 0, Changes | Follows},
    {SYS_lsetxattr, 0, Changes},
    {SYS_fsetxattr, 0, Changes | IsDescriptor},
    {SYS_removexattr, 0, Changes | Follows},
    {SYS_lremovexattr, 0, Changes},
    {SYS_fremovexattr, 0, Changes | IsDescriptor},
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

inline constexpr uint32_t Renames[] = {
#ifdef SYS_rename
    SYS_rename,
#endif
    SYS_renameat, SYS_renameat2};

} // namespace paths

/// What a held call wants to do with one path.
struct Access {
  /// The absolute path, with symbolic links followed as the call would follow
  /// them. Empty if the path leads nowhere.
  std::string Path;
  bool MayCreate = false;
  /// The call may change or remove what is there.
  bool MayChange = false;
  /// The call opens the file, as opposed to renaming it or asking about it.
  bool Opens = false;
  /// The absolute path with no link followed, as the call spelled it. Empty if
  /// the worker cannot read that.
  std::string Spelled = {};

  bool mayWrite() const { return MayCreate || MayChange; }
};

/// A cache of where paths lead, for paths that are only read. The key is the
/// absolute spelling, and whether the last link was followed.
using KnownPaths = std::map<std::pair<std::string, bool>, std::string>;

/// The accesses of \p Call, in the order of its arguments. Files of the folder
/// \p Own are left out. So are paths that name the caller's descriptors, and
/// what the caller reads in /proc. \p Known, if given, saves looking a path up
/// again.
llvm::SmallVector<Access, 2> accessesOf(const HeldCall &Call,
                                        llvm::StringRef Own, KnownPaths *Known);

/// Where \p Spelled leads for the caller of \p Call. Empty if nowhere.
std::string resolveFor(const HeldCall &Call, const std::string &Spelled);

} // namespace fep

#endif
