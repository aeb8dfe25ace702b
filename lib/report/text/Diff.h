// A mutant as a change to its files.

#ifndef FEP_REPORT_TEXT_DIFF_H
#define FEP_REPORT_TEXT_DIFF_H

#include "model/Program.h"

namespace fep {

/// \p Edits as a unified diff that `git apply` and `patch -p1` take.
std::string unifiedDiff(const SourceFile &File, llvm::ArrayRef<TextEdit> Edits);

/// The diff that turns the program into the mutant \p M. It may change several
/// files.
std::string patchOf(const Program &Subject, const Mutant &M);

struct PlacedPatch {
  std::string Text, Folder;
};

/// The same diff, with paths relative to the nearest folder at or above \p
/// Project that holds all of its files. git accepts no path with `..`.
PlacedPatch patchOf(const Program &Subject, const Mutant &M,
                    const std::string &Project);

/// Whole lines, each with its line break.
struct ChangedLines {
  /// The line number of the first changed line.
  unsigned First = 0;
  std::vector<std::string> Before, After;
};

/// From the first line that \p Edits change to the last.
ChangedLines changedLines(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

/// One edit that does all that \p Edits do to \p Text.
TextEdit joinEdits(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

} // namespace fep

#endif
