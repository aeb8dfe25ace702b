#include "sandbox/View.h"

#include "sandbox/Landlock.h"
#include "sandbox/Namespaces.h"
#include "support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <sys/stat.h>

namespace fep {

namespace fs = std::filesystem;

llvm::Expected<Descriptor> ViewSetup::rulesetFor(PathSet Folders) const {
  Folders.insert(With.Granted.begin(), With.Granted.end());
  if (With.trapsWrites())
    Folders.merge(temporaryFolders());
  if (ForDebugger || With.Namespaces)
    Folders.insert("/proc");
  if (With.Namespaces)
    Folders.insert(pathOf(messageQueues()));
  return makeRuleset(With, Folders);
}

bool View::holds(const std::string &Path) const {
  return isWithinAny(Path, ownFolders());
}

void redirectTemporaries(Launch &How, const Test &T,
                         const std::string &Folder) {
  // Programs differ in which they read. A test's own setting stands.
  for (const std::string Name : {"TMPDIR", "TMP", "TEMP", "TEMPDIR"})
    if ((Name == "TMPDIR" || getenv(Name.c_str())) &&
        llvm::none_of(T.Command.Environment, [&](llvm::StringRef Variable) {
          return Variable.starts_with(Name + "=");
        }))
      How.Environment.push_back(Name + "=" + Folder);
}

bool isWithin(llvm::StringRef Path, llvm::StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

bool isWithinAny(llvm::StringRef Path, const PathSet &Folders) {
  return llvm::any_of(Folders, std::bind_front(isWithin, Path));
}

std::string pathOf(const Descriptor &File) {
  return "/proc/self/fd/" + std::to_string(*File);
}

bool isFolder(const std::string &Path) {
  struct stat Status = {};
  return lstat(Path.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode);
}

uint64_t digestOfEntry(const std::string &Path) {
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
  return (Content & ~uint64_t{S_IFMT | ALLPERMS}) | Status.st_mode;
}

bool isOfProgram(uint64_t Digest) {
  return S_ISREG(Digest) && (Digest & S_IXUSR);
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

void compareFolders(const std::string &Before, const std::string &Now,
                    const PathSet &Touched, const std::string &Name,
                    FileChanges &Changes) {
  for (const std::string &Path : Touched) {
    const fs::path Parent = fs::path(Path).parent_path();
    if (!Parent.empty() && !isFolder(Now / Parent))
      continue;
    if (const uint64_t Digest = digestOfEntry(Now + "/" + Path);
        Digest != digestOfEntry(Before + "/" + Path))
      Changes[fs::path(Name) / Path] = Digest;
  }
}

/// A name directly in a temporary folder is often made up anew in each run.
/// Such a path is no result of the test, unless the name is that of a folder
/// that was there before, or the test's arguments have it.
static bool isTemporary(const fs::path &Path, const Test &T,
                        const PathSet &Folders) {
  fs::path Entry = Path;
  while (Entry != "/" && !Folders.contains(Entry.parent_path()))
    Entry = Entry.parent_path();
  return Entry != "/" && !isFolder(Entry) &&
         llvm::none_of(T.Arguments, [&](llvm::StringRef Argument) {
           return Argument.contains("/" + Entry.filename().native());
         });
}

FileChanges resultsAmong(const FileChanges &Changes, const Test &T,
                         const ViewSetup &Setup) {
  if (Changes.empty())
    return {};
  PathSet Folders = temporaryFolders();
  Folders.insert({realPath("/var/tmp"), fs::path(Setup.Scratch).parent_path()});
  FileChanges Results;
  for (const auto &[Path, Digest] : Changes)
    if (isWithin(Path, Setup.WorkFolder) || !isTemporary(Path, T, Folders))
      Results[fs::path(Path).lexically_relative(Setup.WorkFolder)] = Digest;
  return Results;
}

} // namespace fep
