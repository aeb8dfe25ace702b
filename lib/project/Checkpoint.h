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

  /// The path of a file that says that \p Folder may hold what tests wrote. If
  /// fep is interrupted while the file exists, the folder is of no more use.
  static std::string signIn(const std::string &Folder) {
    return Folder + "/" + SignName;
  }
  static constexpr const char *SignName = "tests-have-run";
  /// Creates that file, before tests run. Returns the time, for `undoSince`.
  FileTime expectTests() const;
  /// Removes that file, and so accepts the folder as it is. Undoing does so
  /// too.
  void accept() const;

  /// Undoes each change that was made at a time for which \p TestRanAt is true,
  /// and brings back the files that were deleted.
  ///
  /// A file that the build made after the checkpoint, and that a test then
  /// changed, cannot be restored. It is removed. Returns whether there was such
  /// a file, in which case the build must run again.
  llvm::Expected<bool> undo(llvm::function_ref<bool(FileTime)> TestRanAt) const;

  /// Undoes all changes from the time \p Start on.
  llvm::Error undoSince(FileTime Start) const;
  llvm::Error undoAll() const { return undoSince(Taken); }

  /// The files that are new or changed, by relative path, each with a digest of
  /// its contents.
  std::map<std::string, uint64_t> changes() const;
  bool has(const std::string &Path) const { return Before.contains(Path); }

private:
  Checkpoint(std::string Folder, ScratchFolder Saved);
  void restore(const std::string &Path) const;
  FileTime now() const;

  std::string Folder;
  ScratchFolder Saved;
  /// The dates of the files at the checkpoint, by relative path. A file that
  /// was restored has its new dates.
  mutable std::map<std::string, FileDates> Before;
  FileTime Taken = now();
};

} // namespace fep

#endif
