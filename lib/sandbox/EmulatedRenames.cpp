#include "sandbox/EmulatedRenames.h"

#include "sandbox/FileWatch.h"
#include "llvm/ADT/STLExtras.h"
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace fep {

namespace fs = std::filesystem;

/// Copies a file or a link, or makes an empty folder in place of a folder. Sets
/// `errno` if it fails.
static bool copyEntry(const fs::path &From, const fs::path &To,
                      const struct stat &Status) {
  if (S_ISDIR(Status.st_mode))
    return mkdir(To.c_str(), S_IRWXU) == 0;
  std::error_code Problem;
  fs::copy(From, To, fs::copy_options::copy_symlinks, Problem);
  errno = Problem.value();
  return !Problem;
}

/// Returns 0, or a negated `errno`.
static int moveEntry(const fs::path &From, const fs::path &To, unsigned Flags) {
  const auto Rename = [&](const fs::path &Source) {
    return renameat2(AT_FDCWD, Source.c_str(), AT_FDCWD, To.c_str(), Flags);
  };
  if (Rename(From) == 0)
    return 0;
  // Copy under another name first, so that the kernel decides whether `To` may
  // be replaced.
  const fs::path Copy = To.parent_path() / ".fep-moving";
  struct stat Status = {};
  if (errno != EXDEV || lstat(From.c_str(), &Status) != 0 ||
      !copyEntry(From, Copy, Status))
    return -errno;
  if (Rename(Copy) != 0) {
    const int Problem = errno;
    std::remove(Copy.c_str());
    return -Problem;
  }
  if (S_ISDIR(Status.st_mode)) {
    for (const std::string &Name : listFolder(From))
      if (const int Result = moveEntry(From / Name, To / Name, 0))
        return Result;
    chmod(To.c_str(), Status.st_mode & ALLPERMS);
  }
  const timespec Times[] = {Status.st_atim, Status.st_mtim};
  utimensat(AT_FDCWD, To.c_str(), Times, AT_SYMLINK_NOFOLLOW);
  return std::remove(From.c_str()) == 0 ? 0 : -errno;
}

static dev_t deviceAround(const fs::path &Path) {
  struct stat Status = {};
  stat(Path.parent_path().c_str(), &Status);
  return Status.st_dev;
}

CallAnswer moveForRun(const HeldCall &Call, const std::string &From,
                      const std::string &To) {
  const unsigned Flags = Call.Number == SYS_renameat2 ? Call.integer(4) : 0;
  // The worker has capabilities that the run lacks, and `access` ignores them.
  for (const fs::path Path : {From, To})
    if (access(Path.parent_path().c_str(), W_OK | X_OK) != 0)
      return {};
  if (llvm::is_contained(paths::Renames, Call.Number) &&
      !(Flags & ~RENAME_NOREPLACE))
    return {moveEntry(From, To, Flags)};
  const bool IsRefused = deviceAround(From) != deviceAround(To) ||
                         (Flags && (isFolder(From) || isFolder(To)));
  if (!IsRefused)
    return {};
  return {{},
          Hindrance{(Flags ? "exchanging " : "linking ") + quotedPath(From) +
                        " and " + quotedPath(To),
                    "FEP_SANDBOX=copy has no such limit"}};
}

} // namespace fep
