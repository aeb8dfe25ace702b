// A temporary folder that is removed when its owner is destroyed, or when a
// signal interrupts the process.

#ifndef FEP_SUPPORT_SCRATCHFOLDER_H
#define FEP_SUPPORT_SCRATCHFOLDER_H

#include "support/InterruptHook.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>

namespace fep {

class ScratchFolder {
public:
  /// Makes an empty folder in `$TMPDIR` or `/tmp`. Its name always has the same
  /// length, because the length of a program's path moves its stack.
  static llvm::Expected<ScratchFolder> create();

  ScratchFolder(ScratchFolder &&) = default;
  ~ScratchFolder();

  /// The folder's path, absolute and free of symbolic links.
  const std::string &path() const { return Path; }
  /// The path of \p Name inside the folder.
  std::string path(const llvm::Twine &Name) const {
    return (Path + "/" + Name).str();
  }

private:
  explicit ScratchFolder(std::string Path);

  std::string Path;
  /// Null once the folder has moved to another owner.
  std::unique_ptr<InterruptHook> Hook;
};

/// Removes \p Path with all that is below it, write-protected folders too, and
/// follows no symbolic link. Safe in a signal handler.
void removeTree(const std::string &Path);

} // namespace fep

#endif
