// The file of marks, which people keep under version control and may edit.
//
// Marks are sorted by id. Ids are random, so two people's new marks seldom land
// side by side, where git could not merge them.

#ifndef FEP_RESULTS_MARKS_H
#define FEP_RESULTS_MARKS_H

#include "model/Mark.h"
#include "llvm/Support/Error.h"

namespace fep {

/// The file is in the current folder, because mutants' ids are made from paths
/// relative to that folder.
inline constexpr const char *MarksPath = "fep.marks";

struct MarksFile {
  /// Two marks have the same id only if their whereabouts differ.
  std::vector<Mark> Marks;
  /// The comments after the last mark.
  std::vector<std::string> Tail;

  /// A file that does not exist has no marks.
  static llvm::Expected<MarksFile> read(const std::string &Path);
  /// Replaces the file whole, or not at all.
  llvm::Error write(const std::string &Path) const;

  std::vector<Mark> judged(llvm::StringRef Judgement) const;
  /// The mark with this \p Id, or null. A mark whose statement is no longer in
  /// the run (see `Mark::IsAdrift`) does not count.
  Mark *find(llvm::StringRef Id);
};

/// Whether \p Id has the 16 hexadecimal digits that a mark needs. An imported
/// mutant may have an id of another form.
bool isMarkId(llvm::StringRef Id);

} // namespace fep

#endif
