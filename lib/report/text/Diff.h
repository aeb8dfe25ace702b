// A mutant as a change to its files.

#ifndef FEP_REPORT_TEXT_DIFF_H
#define FEP_REPORT_TEXT_DIFF_H

#include "model/Program.h"

namespace fep {

/// \p Edits as a unified diff that `git apply` and `patch -p1` take.
std::string unifiedDiff(const SourceFile &File, llvm::ArrayRef<TextEdit> Edits);

/// The diff that makes the program the mutant \p M, in every file that takes.
std::string patchOf(const Program &Subject, const Mutant &M);

struct PlacedPatch {
  std::string Text, Folder;
};

/// The same for the nearest folder from \p Project up that holds those files,
/// since git takes no path with `..`.
PlacedPatch patchOf(const Program &Subject, const Mutant &M,
                    const std::string &Project);

/// Whole lines, each with its end.
struct ChangedLines {
  /// The number of the first.
  unsigned First = 0;
  std::vector<std::string> Before, After;
};

/// From the first line that \p Edits change to the last.
ChangedLines changedLines(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

/// One edit that does all that \p Edits do to \p Text.
TextEdit joinEdits(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

} // namespace fep

#endif
