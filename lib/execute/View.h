// A worker's private view of the work folder. While a view lives, it is the
// worker's current directory.

#ifndef FEP_EXECUTE_VIEW_H
#define FEP_EXECUTE_VIEW_H

#include "execute/Sandbox.h"
#include <memory>
#include <set>

namespace fep {

class View {
public:
  virtual ~View() = default;

  /// Undoes what was written since the last call, and tells what that was. No
  /// run may be alive.
  virtual llvm::Expected<FileChanges> restore() = 0;

  /// See `Sandbox::exchangeFolder`.
  virtual const std::string &exchangeFolder() const = 0;
};

/// Makes every file read-only, then lays overlays on the work folder and the
/// temporary folders. The caller is the first process of new mount and PID
/// namespaces. \p Exchange is an empty folder, which workers may share.
llvm::Expected<std::unique_ptr<View>>
makeOverlayView(const std::string &WorkFolder, const std::string &Exchange);

/// Copies the work folder into \p Home, a new folder in a scratch folder. It
/// needs no privilege, and protects nothing else.
llvm::Expected<std::unique_ptr<View>>
makeCopyView(const std::string &WorkFolder, const std::string &Home);

/// Paths relative to some folder. A folder sorts before what it holds.
using PathSet = std::set<std::string>;

/// The names in \p Folder; none if it cannot be read.
PathSet listFolder(const std::string &Folder);

/// Adds \p Path to \p Paths, with all that \p Root holds below it.
void addTree(const std::string &Root, const std::string &Path, PathSet &Paths);

/// How the folder \p Now differs from \p Before, given every path that may have
/// been written or removed. A removed folder is one change.
FileChanges compareFolders(const std::string &Before, const std::string &Now,
                           PathSet Touched);

} // namespace fep

#endif
