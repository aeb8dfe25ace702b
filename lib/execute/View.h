// A worker's private view of the work folder. While a view lives, it is the
// worker's current directory.

#ifndef FEP_EXECUTE_VIEW_H
#define FEP_EXECUTE_VIEW_H

#include "execute/Protections.h"
#include "execute/Sandbox.h"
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
  /// that was, unless it is null. No run may be alive.
  virtual llvm::Error restore(FileChanges *Changes) = 0;

  /// See `Sandbox::exchangeFolder`.
  virtual const std::string &exchangeFolder() const = 0;

  /// Those that the next run can write, and that no other worker sees.
  virtual PathSet ownFolders() const = 0;

  /// Landlock's rules for the next run, or -1.
  virtual int ruleset() const = 0;
};

/// Makes every file read-only, then lays overlays on the work folder and the
/// temporary folders. The caller is the first process of new mount and PID
/// namespaces. \p Setup outlives the view.
llvm::Expected<std::unique_ptr<View>> makeOverlayView(const ViewSetup &Setup);

/// Copies the work folder, which needs no privilege.
llvm::Expected<std::unique_ptr<View>> makeCopyView(const ViewSetup &Setup);

/// The names in \p Folder; none if it cannot be read.
PathSet listFolder(const std::string &Folder);

/// Adds \p Path to \p Paths, with all below it. They are relative to \p Root.
void addTree(const std::string &Root, const std::string &Path, PathSet &Paths);

/// How the folder \p Now differs from \p Before, given every path that may have
/// been written or removed. A removed folder is one change.
FileChanges compareFolders(const std::string &Before, const std::string &Now,
                           PathSet Touched);

} // namespace fep

#endif
