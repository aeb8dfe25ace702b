// Undoes what tests wrote to a folder, and keeps what a build wrote there in
// the same period. `make check` does both in one command. The two are told
// apart by the times at which the files were made and changed.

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
  /// When the file was created, and when it last changed. `Made` equals
  /// `Changed` if the file system keeps no time of creation.
  FileTime Made = 0, Changed = 0;
  bool IsFolder = false;
};

/// The dates of the file at \p Path, or zeros if there is no such file.
FileDates datesOf(const std::string &Path);

class Checkpoint {
public:
  /// Saves a copy of \p Folder.
  static llvm::Expected<Checkpoint> take(const std::string &Folder);

  /// Undoes each change that was made at a time for which \p TestRanAt is true,
  /// and brings back the files that were deleted.
  ///
  /// A file that the build made after the checkpoint, and that a test then
  /// changed, cannot be restored. It is removed. Returns whether there was such
  /// a file, in which case the build must run again.
  llvm::Expected<bool> undo(llvm::function_ref<bool(FileTime)> TestRanAt) const;

private:
  Checkpoint(std::string Folder, ScratchFolder Saved);
  void restore(const std::string &Path) const;

  std::string Folder;
  ScratchFolder Saved;
  /// The dates of the files at the checkpoint, by relative path.
  std::map<std::string, FileDates> Before;
};

} // namespace fep

#endif
