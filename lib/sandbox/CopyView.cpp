// The view of a worker that may not mount anything: a copy of the work folder.
//
// A work folder can hold thousands of inputs, too many to look at after every
// run, so inotify tells which paths a run touched.
//
// The copy has another path in each worker, so a test that prints that path
// would kill every mutant. It gets another path for each run too: then the
// original differs from itself, and the test is set aside.

#include "sandbox/AncestorFolders.h"
#include "sandbox/Relocate.h"
#include "sandbox/View.h"
#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/DenseMap.h"
#include <filesystem>
#include <fmt/core.h>
#include <sys/inotify.h>
#include <sys/stat.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// A write through a mapping shows only when its file is closed.
constexpr uint32_t ChangeEvents =
    IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MODIFY | IN_MOVE;

class CopyView : public View {
public:
  explicit CopyView(const ViewSetup &Setup)
      : Setup(Setup), Base(Setup.WorkFolder),
        Exchange(Setup.Home + "/exchange") {
    moveOn();
  }

  llvm::Error setUp() {
    fs::create_directories(Exchange);
    fs::create_directories(Temporary);
    Around.create();
    Events = Descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    if (!Events)
      throw std::system_error(errno, std::generic_category(), "inotify");
    recopy({""});
    return Setup.rulesetFor({Root, Temporary, Exchange}).moveInto(Ruleset);
  }

  void adapt(Launch &How, Test &T) const override {
    relocate(T, Base.native(), Copy.native());
    redirectTemporaries(How, T, Temporary);
  }

  llvm::Error restore(FileChanges *Changes) override {
    try {
      if (const PathSet Touched = takeTouched(); !Touched.empty()) {
        if (Changes)
          addChanges(Touched, *Changes);
        recopy(Touched);
      }
      Around.restore(Changes);
      makeEmpty(Temporary);
      const fs::path Before = Stage;
      moveOn();
      fs::rename(Before, Stage);
    } catch (const std::system_error &Problem) {
      return cannotCopy(Problem);
    }
    return llvm::Error::success();
  }

  const std::string &exchangeFolder() const override { return Exchange; }
  PathSet ownFolders() const override { return {Copy, Temporary, Exchange}; }
  int ruleset() const override { return *Ruleset; }

  bool holds(const std::string &Path) const override {
    return View::holds(Path) || Around.holds(Path);
  }

  bool prepareWrite(const std::string &Path) override try {
    return Around.prepareWrite(Path);
  } catch (const std::system_error &) {
    // Some links may have gone, so the path must be followed again.
    return true;
  }

  llvm::Error cannotCopy(const std::system_error &Problem) const {
    return badInput("cannot copy the work folder '" + Base.string() +
                        "': " + Problem.what(),
                    {"give --workdir a folder with just the tests' files"});
  }

private:
  void moveOn() {
    Stage = fmt::format("{}/{:08x}", Setup.Home, Runs++);
    Root = Stage / "root";
    Copy = Root / Base.relative_path();
    Temporary = Stage / "tmp";
  }

  /// Removes all that \p Folder holds. The folder itself stays, since
  /// Landlock's rule would not apply to a new folder.
  static void makeEmpty(const fs::path &Folder) {
    if (chmod(Folder.c_str(), S_IRWXU) != 0)
      fs::create_directory(Folder);
    for (const std::string &Name : listFolder(Folder))
      removeTree(Folder / Name);
  }

  static fs::path inside(const fs::path &Folder, const fs::path &Path) {
    return Path.empty() ? Folder : Folder / Path;
  }

  void copy(const fs::path &Path) {
    const fs::path From = inside(Base, Path);
    const fs::path To = inside(Copy, Path);
    const fs::file_status Status = fs::symlink_status(From);
    if (fs::is_symlink(Status)) {
      fs::copy_symlink(From, To);
    } else if (fs::is_regular_file(Status) && access(From.c_str(), R_OK) == 0) {
      fs::copy_file(From, To);
      fs::last_write_time(To, fs::last_write_time(From));
    } else if (fs::is_directory(Status) && From != Setup.Scratch) {
      // The scratch folder may lie in the work folder.
      fs::create_directory(To);
      for (const std::string &Name : listFolder(From))
        copy(Path / Name);
      const int Watch = inotify_add_watch(*Events, To.c_str(), ChangeEvents);
      if (Watch < 0)
        throw std::system_error(errno, std::generic_category(), "inotify");
      Watched[Watch] = Path;
      fs::permissions(To, Status.permissions());
    }
  }

  void recopy(const PathSet &Paths) {
    for (const std::string &Path : Paths) {
      if (hasAncestorIn(Path, Paths))
        continue;
      if (Path.empty())
        makeEmpty(Copy);
      else
        removeTree(Copy / Path);
      copy(Path);
    }
    fs::current_path(Copy);
    takeTouched();
  }

  static bool hasAncestorIn(fs::path Path, const PathSet &Paths) {
    while (!Path.empty())
      if (Path = Path.parent_path(); Paths.contains(Path))
        return true;
    return false;
  }

  /// The empty path stands for the whole folder.
  PathSet takeTouched() {
    PathSet Touched;
    alignas(inotify_event) char Buffer[4096];
    for (ssize_t Size; (Size = read(*Events, Buffer, sizeof Buffer)) > 0;) {
      for (const char *Next = Buffer; Next < Buffer + Size;) {
        const auto *Event = reinterpret_cast<const inotify_event *>(Next);
        Next += sizeof *Event + Event->len;
        if (Event->mask & IN_Q_OVERFLOW)
          Touched.insert("");
        else if (Event->mask & IN_IGNORED)
          Watched.erase(Event->wd);
        else
          Touched.insert(
              inside(Watched.lookup(Event->wd), Event->len ? Event->name : ""));
      }
    }
    return Touched;
  }

  void addChanges(PathSet Touched, FileChanges &Changes) const {
    if (Touched.erase("")) {
      Touched.merge(listFolder(Base));
      Touched.merge(listFolder(Copy));
    }
    // No event comes from inside a folder that is new, or has moved away.
    PathSet Trees;
    for (const std::string &Path : Touched) {
      addTree(Base, Path, Trees);
      addTree(Copy, Path, Trees);
    }
    compareFolders(Base, Copy, Trees, Base, Changes);
  }

  const ViewSetup &Setup;
  const fs::path Base;
  const std::string Exchange;
  uint32_t Runs = 0;
  /// The folder that holds the next three. It is renamed after each run.
  fs::path Stage;
  fs::path Root;
  fs::path Copy;
  fs::path Temporary;
  AncestorFolders Around{Root, Base};
  Descriptor Ruleset;
  Descriptor Events;
  /// The folder of each watch.
  llvm::DenseMap<int, std::string> Watched;
};

} // namespace

llvm::Expected<std::unique_ptr<View>> makeCopyView(const ViewSetup &Setup) {
  auto Result = std::make_unique<CopyView>(Setup);
  try {
    if (llvm::Error Problem = Result->setUp())
      return Problem;
  } catch (const std::system_error &Problem) {
    return Result->cannotCopy(Problem);
  }
  return Result;
}

} // namespace fep
