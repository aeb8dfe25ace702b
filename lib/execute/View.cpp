#include "execute/View.h"

#include "execute/Landlock.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <algorithm>
#include <filesystem>
#include <sys/stat.h>

namespace fep {

namespace fs = std::filesystem;

llvm::Expected<Descriptor> ViewSetup::rulesetFor(PathSet Folders) const {
  Folders.insert(With.Granted.begin(), With.Granted.end());
  if (With.trapsWrites())
    Folders.merge(temporaryFolders());
  if (ForDebugger)
    Folders.insert("/proc");
  return makeRuleset(With.Landlock, Folders);
}

static bool isFolder(const std::string &Path) {
  struct stat Status = {};
  return lstat(Path.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode);
}

/// Of an entry's kind, permissions and content. Zero where there is none.
static uint64_t digest(const std::string &Path) {
  struct stat Status = {};
  if (lstat(Path.c_str(), &Status) != 0)
    return 0;
  uint64_t Content = 0;
  if (S_ISLNK(Status.st_mode)) {
    std::error_code Unreadable;
    Content = llvm::xxh3_64bits(fs::read_symlink(Path, Unreadable).native());
  } else if (S_ISREG(Status.st_mode)) {
    if (auto File = llvm::MemoryBuffer::getFile(Path))
      Content = llvm::xxh3_64bits((*File)->getBuffer());
  }
  return Content ^ Status.st_mode;
}

PathSet listFolder(const std::string &Folder) {
  PathSet Names;
  std::error_code Unreadable;
  for (fs::directory_iterator Entry(Folder, Unreadable), End; Entry != End;
       Entry.increment(Unreadable))
    Names.insert(Entry->path().filename());
  return Names;
}

void addTree(const std::string &Root, const std::string &Path, PathSet &Paths) {
  Paths.insert(Path);
  if (isFolder(Root + "/" + Path))
    for (const std::string &Name : listFolder(Root + "/" + Path))
      addTree(Root, Path + "/" + Name, Paths);
}

FileChanges compareFolders(const std::string &Before, const std::string &Now,
                           PathSet Touched) {
  FileChanges Changes;
  // Paths added on the way sort later, and so are visited too.
  for (const std::string &Path : Touched) {
    const fs::path Parent = fs::path(Path).parent_path();
    if (!Parent.empty() && !isFolder(Now / Parent))
      continue;
    const std::string Old = Before + "/" + Path;
    const std::string New = Now + "/" + Path;
    if (const uint64_t Digest = digest(New); Digest != digest(Old))
      Changes[Path] = Digest;
    if (!isFolder(New))
      continue;
    // A folder that was removed and made again has lost its files unseen.
    std::vector<std::string> Unmatched;
    std::ranges::set_symmetric_difference(listFolder(Old), listFolder(New),
                                          std::back_inserter(Unmatched));
    for (const std::string &Name : Unmatched)
      Touched.insert(Path + "/" + Name);
  }
  return Changes;
}

} // namespace fep
