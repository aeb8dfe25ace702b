// Takes back what tests wrote to a folder in which a build went on as well. The
// two are told apart by the times at which files were made and changed.

#ifndef FEP_PROJECT_CHECKPOINT_H
#define FEP_PROJECT_CHECKPOINT_H

#include "support/ScratchFolder.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>
#include <vector>

namespace fep {

/// Nanoseconds, by the clock that dates files.
using FileTime = int64_t;

struct FileDates {
  /// `Made` is `Changed` where the file system does not keep it.
  FileTime Made = 0, Changed = 0;
  bool IsFolder = false;
};

/// Zeros if there is no such file.
FileDates datesOf(const std::string &Path);

class Checkpoint {
public:
  /// Saves a copy of \p Folder.
  static llvm::Expected<Checkpoint> take(const std::string &Folder);

  /// Undoes the changes made at times when a test ran, and brings back what was
  /// deleted. A file that the build made since, and a test then changed, is
  /// removed. Returns whether there was one.
  llvm::Expected<bool> undo(llvm::function_ref<bool(FileTime)> TestRanAt) const;

private:
  Checkpoint(std::string Folder, ScratchFolder Saved);
  void restore(const std::string &Path) const;

  std::string Folder;
  ScratchFolder Saved;
  /// By relative path.
  std::map<std::string, FileDates> Before;
};

} // namespace fep

#endif
