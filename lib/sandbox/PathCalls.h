// The system calls that name a file, and what a held one wants of that file.

#ifndef FEP_SANDBOX_PATHCALLS_H
#define FEP_SANDBOX_PATHCALLS_H

#include "sandbox/CallTrap.h"
#include "llvm/ADT/SmallVector.h"
#include <sys/syscall.h>

namespace fep {
namespace paths {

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
  /// The argument is a descriptor, and no path.
  IsDescriptor = 64,
};

/// A path among the arguments of a system call.
struct Operand {
  uint32_t Call;
  unsigned Argument;
  unsigned Traits;
  /// The argument that may hold `AT_SYMLINK_NOFOLLOW`, if not 0.
  unsigned Flags = 0;
};

/// Of Linux 6.6, with this number on every processor.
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

  bool mayWrite() const { return MayCreate || MayChange; }
};

/// Where paths that are only read have led, by their absolute spelling and by
/// whether the last link was followed.
using KnownPaths = std::map<std::pair<std::string, bool>, std::string>;

/// In the order of the arguments. Files of the folder \p Own are left out, and
/// so are the caller's descriptors and what it reads in /proc. \p Known, if
/// given, saves looking a path up again.
llvm::SmallVector<Access, 2> accessesOf(const HeldCall &Call,
                                        llvm::StringRef Own, KnownPaths *Known);

/// Where \p Spelled leads for the caller of \p Call. Empty if nowhere.
std::string resolveFor(const HeldCall &Call, const std::string &Spelled);

} // namespace fep

#endif
