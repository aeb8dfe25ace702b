#include "project/Checkpoint.h"

#include "model/FlagNotes.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <sys/stat.h>

namespace fep {

namespace fs = std::filesystem;

FileDates datesOf(const std::string &Path) {
  struct statx Facts = {};
  if (statx(AT_FDCWD, Path.c_str(), AT_SYMLINK_NOFOLLOW,
            STATX_TYPE | STATX_CTIME | STATX_BTIME, &Facts) != 0)
    return {};
  const auto Count = [](statx_timestamp Time) -> FileTime {
    return Time.tv_sec * 1'000'000'000 + Time.tv_nsec;
  };
  return {
      Count(Facts.stx_mask & STATX_BTIME ? Facts.stx_btime : Facts.stx_ctime),
      Count(Facts.stx_ctime), S_ISDIR(Facts.stx_mode)};
}

static std::map<std::string, FileDates> datesBelow(const std::string &Folder) {
  std::map<std::string, FileDates> All;
  for (const fs::path &Path : fs::recursive_directory_iterator(
           Folder, fs::directory_options::skip_permission_denied))
    // A test may compile, and the notes on its flags must outlast the undoing.
    if (const fs::path Within = Path.lexically_relative(Folder);
        *Within.begin() != FlagsFolder &&
        !Within.native().starts_with(Checkpoint::SignName))
      All[Within] = datesOf(Path);
  return All;
}

static llvm::Error cannotUndo(llvm::StringRef Why) {
  return broken(
      fmt::format("cannot keep the build free of what its tests write: {}",
                  Why.trim().str()),
      {"fep saves a copy of the build in $TMPDIR or /tmp, which needs room"});
}

Checkpoint::Checkpoint(std::string Folder, ScratchFolder Saved)
    : Folder(std::move(Folder)), Saved(std::move(Saved)),
      Before(datesBelow(this->Folder)) {}

llvm::Expected<Checkpoint> Checkpoint::take(const std::string &Folder) try {
  llvm::Expected<ScratchFolder> Saved = ScratchFolder::create();
  if (!Saved)
    return Saved.takeError();
  llvm::Expected<CommandResult> Copied =
      runCommand({"cp", "-a", "--reflink=auto", Folder, Saved->path("copy")});
  if (!Copied)
    return Copied.takeError();
  if (!Copied->Succeeded)
    return cannotUndo(llvm::StringRef(Copied->Messages).split('\n').first);
  return Checkpoint(Folder, std::move(*Saved));
} catch (const fs::filesystem_error &Problem) {
  return cannotUndo(Problem.what());
}

void Checkpoint::restore(const std::string &Path) const {
  const fs::path From = Saved.path("copy/" + Path);
  const fs::path To = fs::path(Folder) / Path;
  fs::remove_all(To);
  if (fs::is_symlink(From)) {
    fs::copy_symlink(From, To);
  } else if (fs::is_directory(From)) {
    fs::create_directory(To);
  } else if (fs::is_regular_file(From)) {
    fs::copy_file(From, To);
    fs::last_write_time(To, fs::last_write_time(From));
  }
  Before[Path] = datesOf(To);
}

FileTime Checkpoint::now() const {
  const std::string Dated = Saved.path("now");
  std::ofstream(Dated) << '\n';
  return datesOf(Dated).Changed;
}

FileTime Checkpoint::expectTests() const {
  std::ofstream(signIn(Folder)) << '\n';
  return now();
}

void Checkpoint::accept() const { removeTree(signIn(Folder)); }

llvm::Error Checkpoint::undoSince(FileTime Start) const {
  return undo([&](FileTime Time) { return Time >= Start; }).takeError();
}

std::map<std::string, uint64_t> Checkpoint::changes() const {
  std::map<std::string, uint64_t> Digests;
  for (const auto &[Path, Now] : datesBelow(Folder)) {
    const auto Old = Before.find(Path);
    if (Old != Before.end() &&
        (Now.IsFolder || Old->second.Changed == Now.Changed))
      continue;
    const std::string Place = Folder + "/" + Path;
    std::error_code Dangling;
    Digests[Path] =
        fs::is_regular_file(Place, Dangling)
            ? llvm::xxh3_64bits(
                  llvm::expectedToOptional(readFile(Place)).value_or(""))
            : 0;
  }
  return Digests;
}

llvm::Expected<bool>
Checkpoint::undo(llvm::function_ref<bool(FileTime)> TestRanAt) const try {
  bool IsSpoiled = false;
  const auto After = datesBelow(Folder);
  // In reverse order, a folder comes after its files. It stays if the build
  // still has files in it.
  for (const auto &[Path, Now] : llvm::reverse(After)) {
    const auto Old = Before.find(Path);
    std::error_code NotEmpty;
    if (Old == Before.end() && TestRanAt(Now.Made))
      fs::remove(fs::path(Folder) / Path, NotEmpty);
    else if (Now.IsFolder || !TestRanAt(Now.Changed))
      continue;
    else if (Old != Before.end() &&
             (Now.Made == Old->second.Made || TestRanAt(Now.Made)))
      restore(Path);
    else
      IsSpoiled |= fs::remove(fs::path(Folder) / Path);
  }
  for (const std::string &Path : llvm::make_first_range(Before))
    if (!After.contains(Path))
      restore(Path);
  accept();
  return IsSpoiled;
} catch (const fs::filesystem_error &Problem) {
  return cannotUndo(Problem.what());
}

} // namespace fep
