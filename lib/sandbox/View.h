// A worker's private view of the work folder. While a view lives, it is the
// worker's current directory.

#ifndef FEP_SANDBOX_VIEW_H
#define FEP_SANDBOX_VIEW_H

#include "sandbox/Protections.h"
#include "sandbox/Sandbox.h"
#include "support/Descriptor.h"
#include <memory>
#include <set>

namespace fep {

/// A set of paths, in which a folder sorts before what it holds.
using PathSet = std::set<std::string>;

struct ViewSetup {
  Protections With;
  /// The work folder's path, free of symbolic links.
  std::string WorkFolder;
  /// An empty scratch folder that all workers share.
  std::string Scratch;
  /// See `WorkerSetup`.
  bool ForDebugger = false;
  /// A path in `Scratch` that belongs to this worker alone.
  std::string Home = {};
  /// For a build: the folders whose changes are real, and are kept.
  PathSet Kept = {};
  /// The total size of files and the number of processes have limits.
  bool IsCapped = true;
  /// The paths whose changes by the build were dropped. See LostWrites.h.
  PathSet Lost = {};

  bool isForBuild() const { return !Kept.empty(); }

  /// The real path that \p Path stands for, if it lies in or beside a copy of
  /// the work folder. Otherwise \p Path itself.
  llvm::StringRef realName(llvm::StringRef Path) const {
    return Path.starts_with(Home) && Path.substr(Home.size()).contains("/root/")
               ? Path.substr(Home.size()).split("/root").second
               : Path;
  }
  /// Landlock's rules for a view in which runs write to \p Folders.
  llvm::Expected<Descriptor> rulesetFor(PathSet Folders) const;
};

class View {
public:
  virtual ~View() = default;

  /// Points the next run at this view's files.
  virtual void adapt(Launch &, Test &) const {}

  /// Undoes what was written since the last call. Unless \p Changes is null,
  /// the changes are added to it, by their absolute paths. No run may be alive.
  virtual llvm::Error restore(FileChanges *Changes) = 0;

  /// See `Sandbox::exchangeFolder`.
  virtual const std::string &exchangeFolder() const = 0;

  /// The folders that the next run can write, and that no other worker sees.
  virtual PathSet ownFolders() const = 0;

  /// Whether \p Path, which is free of links, is private to this view, so that
  /// a run may write it.
  virtual bool holds(const std::string &Path) const;
  /// Prepares for a run's write to \p Path. Returns true if the path now leads
  /// elsewhere, and so must be resolved again.
  virtual bool prepareWrite(const std::string & /*Path*/) { return false; }

  /// Landlock's rules for the next run, or -1.
  virtual int ruleset() const = 0;

  /// Whether the current run has used up the room for its files.
  virtual bool isFull() const { return false; }
  /// Whether the view has made the mount of \p Path read-only.
  virtual bool closes(const std::string & /*Path*/) const { return false; }
  /// Whether the kernel can carry out every `rename` that it could outside.
  virtual bool movesFreely() const { return true; }
  /// Whether runs can write both paths, and outside the sandbox both are on one
  /// file system.
  virtual bool isOneFileSystem(const std::string & /*From*/,
                               const std::string & /*To*/) const {
    return false;
  }
};

/// Makes every file read-only, and then lays overlays on them. The caller is
/// the first process of new namespaces. \p Setup outlives the view.
llvm::Expected<std::unique_ptr<View>> makeOverlayView(const ViewSetup &Setup);

/// Copies the work folder, which needs no privilege.
llvm::Expected<std::unique_ptr<View>> makeCopyView(const ViewSetup &Setup);

/// Leaves a build in its real workspace, which needs no privilege.
llvm::Expected<std::unique_ptr<View>> makeInPlaceView(const ViewSetup &Setup);

/// Points `TMPDIR` and similar variables at \p Folder, unless the test \p T
/// sets them itself.
void redirectTemporaries(Launch &How, const Test &T, const std::string &Folder);

/// Whether \p Path is \p Folder or lies below it. Both are absolute.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
bool isWithinAny(llvm::StringRef Path, const PathSet &Folders);

/// A path that leads to the open \p File, even if a mount has covered it.
std::string pathOf(const Descriptor &File);

/// Whether \p Path is a folder. A symbolic link to a folder does not count.
bool isFolder(const std::string &Path);

/// A digest of the kind, permissions and content of the entry at \p Path. Zero
/// if there is no such entry.
uint64_t digestOfEntry(const std::string &Path);
/// Whether \p Digest is that of a regular file that can be executed.
bool isOfProgram(uint64_t Digest);

/// The names in \p Folder; none if it cannot be read.
PathSet listFolder(const std::string &Folder);

/// Adds \p Path to \p Paths, with everything below it. All these paths are
/// relative to \p Root.
void addTree(const std::string &Root, const std::string &Path, PathSet &Paths);

/// Adds to \p Changes how the folder \p Now differs from the folder \p Before.
/// \p Touched has every path that may differ. A removed folder is one change.
/// \p Name is the absolute path that both folders stand for.
void compareFolders(const std::string &Before, const std::string &Now,
                    const PathSet &Touched, const std::string &Name,
                    FileChanges &Changes);

/// Returns those \p Changes of the test \p T that count as its results. It
/// drops the temporary files, and makes the other paths relative to the work
/// folder. The changes must have been undone already.
FileChanges resultsAmong(const FileChanges &Changes, const Test &T,
                         const ViewSetup &Setup);

} // namespace fep

#endif
