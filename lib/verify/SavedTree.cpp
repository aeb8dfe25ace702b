#include "verify/SavedTree.h"

#include "support/Error.h"
#include "support/ScratchFolder.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <thread>

namespace fep {

namespace fs = std::filesystem;

static bool operator==(const timespec &A, const timespec &B) {
  return A.tv_sec == B.tv_sec && A.tv_nsec == B.tv_nsec;
}

static bool isUnchanged(const struct stat &Now, const struct stat &Then) {
  return Now.st_ino == Then.st_ino && Now.st_mode == Then.st_mode &&
         Now.st_size == Then.st_size && Now.st_mtim == Then.st_mtim &&
         Now.st_ctim == Then.st_ctim;
}

static void copyEntry(const std::string &From, const std::string &To,
                      mode_t Mode) {
  if (S_ISDIR(Mode))
    fs::create_directory(To);
  else if (S_ISLNK(Mode))
    fs::copy_symlink(From, To);
  else if (S_ISFIFO(Mode))
    mkfifo(To.c_str(), Mode & ALLPERMS);
  else
    fs::copy_file(From, To);
}

static llvm::Error cannotCopy(const fs::filesystem_error &Problem) {
  return broken(fmt::format("cannot copy '{}': {}", Problem.path1().native(),
                            Problem.code().message()),
                {"each job keeps copies of the build in $TMPDIR; make room "
                 "there, or try fewer jobs with -j"});
}

llvm::Error
SavedTree::save(llvm::function_ref<bool(const std::string &)> Wanted) try {
  fs::create_directories(Vault);
  for (const fs::path &Found : fs::recursive_directory_iterator(Folder)) {
    struct stat Status = {};
    if (lstat(Found.c_str(), &Status) != 0 || S_ISSOCK(Status.st_mode) ||
        !Wanted(Found))
      continue;
    const std::string Path = Found.native().substr(Folder.size());
    for (fs::path Up = fs::path(Path).parent_path();
         Up != "/" && !Entries.contains(Up); Up = Up.parent_path())
      lstat((Folder + Up.native()).c_str(), &Entries[Up]);
    fs::create_directories(fs::path(Vault + Path).parent_path());
    if (!S_ISDIR(Status.st_mode))
      fs::remove(Vault + Path);
    copyEntry(Found, Vault + Path, Status.st_mode);
    Entries[Path] = Status;
  }
  // The clock that dates files is coarse.
  const auto Touch = [&] {
    utimensat(AT_FDCWD, Vault.c_str(), nullptr, 0);
    return fs::last_write_time(Vault);
  };
  for (const fs::file_time_type Saved = Touch(); Touch() == Saved;)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return llvm::Error::success();
} catch (const fs::filesystem_error &Problem) {
  return cannotCopy(Problem);
}

void SavedTree::clear() {
  Entries.clear();
  removeTree(Vault);
}

void SavedTree::removeChanged(const std::string &Below) const {
  for (const fs::path &Found : fs::directory_iterator(Folder + Below)) {
    const std::string Path = Found.native().substr(Folder.size());
    const auto Saved = Entries.find(Path);
    struct stat Now = {};
    lstat(Found.c_str(), &Now);
    if (Saved != Entries.end() && S_ISDIR(Saved->second.st_mode) &&
        S_ISDIR(Now.st_mode)) {
      chmod(Found.c_str(), Saved->second.st_mode | S_IRWXU);
      removeChanged(Path);
    } else if (Saved == Entries.end() || !isUnchanged(Now, Saved->second)) {
      removeTree(Found);
    }
  }
}

llvm::Error SavedTree::restore() try {
  removeChanged("");
  for (auto &[Path, Status] : Entries) {
    const std::string Place = Folder + Path;
    if (struct stat Now = {}; lstat(Place.c_str(), &Now) == 0)
      continue;
    copyEntry(Vault + Path, Place, Status.st_mode);
    const timespec Times[] = {Status.st_atim, Status.st_mtim};
    utimensat(AT_FDCWD, Place.c_str(), Times, AT_SYMLINK_NOFOLLOW);
    lstat(Place.c_str(), &Status);
  }
  return llvm::Error::success();
} catch (const fs::filesystem_error &Problem) {
  return cannotCopy(Problem);
}

} // namespace fep
