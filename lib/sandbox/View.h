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

/// A folder sorts before what it holds.
using PathSet = std::set<std::string>;

struct ViewSetup {
  Protections With;
  /// Free of symbolic links.
  std::string WorkFolder;
  /// An empty scratch folder that all workers share.
  std::string Scratch;
  /// See `WorkerSetup`.
  bool ForDebugger = false;
  /// A path in `Scratch` that is this worker's.
  std::string Home = {};
  /// The folders that a build really writes.
  PathSet Kept = {};
  /// The total size of files and the number of processes have limits.
  bool IsCapped = true;
  /// See LostWrites.h.
  PathSet Lost = {};

  bool isForBuild() const { return !Kept.empty(); }

  /// What a path in or beside a copy stands for.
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

  /// Undoes what was written since the last call, and tells \p Changes what
  /// that was, by absolute paths, unless it is null. No run may be alive.
  virtual llvm::Error restore(FileChanges *Changes) = 0;

  /// See `Sandbox::exchangeFolder`.
  virtual const std::string &exchangeFolder() const = 0;

  /// Those that the next run can write, and that no other worker sees.
  virtual PathSet ownFolders() const = 0;

  /// Whether a run may write \p Path, which is free of links, as its own.
  virtual bool holds(const std::string &Path) const;
  /// A run is about to write \p Path. True if that now leads elsewhere.
  virtual bool prepareWrite(const std::string & /*Path*/) { return false; }

  /// Landlock's rules for the next run, or -1.
  virtual int ruleset() const = 0;

  /// Whether the run in hand has used up the room for its files.
  virtual bool isFull() const { return false; }
  /// Whether the view has made the mount of \p Path read-only.
  virtual bool closes(const std::string & /*Path*/) const { return false; }
  /// Whether the kernel can carry out every `rename` that it could outside.
  virtual bool movesFreely() const { return true; }
  /// Whether runs can write both paths, which outside are on one file system.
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

/// Has the variables that name a temporary folder name \p Folder.
void redirectTemporaries(Launch &How, const Test &T, const std::string &Folder);

/// Whether \p Path is \p Folder or lies below it. Both are absolute.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
bool isWithinAny(llvm::StringRef Path, const PathSet &Folders);

/// A path that leads to the open \p File, even if a mount has covered it.
std::string pathOf(const Descriptor &File);

/// A symbolic link is none.
bool isFolder(const std::string &Path);

/// Of an entry's kind, permissions and content. Zero where there is none.
uint64_t digestOfEntry(const std::string &Path);
/// Whether \p Digest is that of a regular file that can be executed.
bool isOfProgram(uint64_t Digest);

/// The names in \p Folder; none if it cannot be read.
PathSet listFolder(const std::string &Folder);

/// Adds \p Path to \p Paths, with all below it. They are relative to \p Root.
void addTree(const std::string &Root, const std::string &Path, PathSet &Paths);

/// Adds to \p Changes how the folder \p Now differs from \p Before, given every
/// path that may differ. A removed folder is one change. \p Name is the
/// absolute path that both stand for.
void compareFolders(const std::string &Before, const std::string &Now,
                    const PathSet &Touched, const std::string &Name,
                    FileChanges &Changes);

/// Drops the temporary files from the \p Changes of \p T, which have been
/// undone, and makes the other paths relative to the work folder.
FileChanges resultsAmong(const FileChanges &Changes, const Test &T,
                         const ViewSetup &Setup);

} // namespace fep

#endif
