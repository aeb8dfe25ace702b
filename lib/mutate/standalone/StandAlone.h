// The stand-alone rendering: turns edits of expanded tokens into edits of
// files.
//
// Text that was written in the file is edited in place. A macro call that an
// edit reaches into is replaced by its edited expansion. Every line keeps its
// number. Every directive keeps its place, except the pragmas of code that is
// removed.

#ifndef FEP_MUTATE_STANDALONE_STANDALONE_H
#define FEP_MUTATE_STANDALONE_STANDALONE_H

#include "mutate/syntax/Tokens.h"

namespace fep {

/// Sorts \p Edits by place. Insertions at one place keep their order.
void sortEdits(std::vector<TokenEdit> &Edits);

/// The tokens of \p Range as C on one line, after applying those of the sorted
/// \p Edits that lie in the range.
std::string editedText(const Tokens &Stream, TokenRange Range,
                       llvm::ArrayRef<TokenEdit> Edits);

/// Returns \p Text, which is to replace \p Bytes, with a space at either end
/// where it would otherwise merge with a neighbouring token.
std::string spaced(const Tokens &Stream, Span Bytes, std::string Text);
/// As many line ends as \p Text has, in its style.
std::string lineEndsIn(llvm::StringRef Text);

/// The edits of one inclusion of a file.
struct InclusionEdits {
  clang::FileID File;
  std::vector<TextEdit> Edits;
};

/// Turns the sorted \p Edits into edits of files. There are several files if
/// the edited code holds an `#include`.
llvm::SmallVector<InclusionEdits, 1> fileEdits(const Tokens &Stream,
                                               llvm::ArrayRef<TokenEdit> Edits);

} // namespace fep

#endif
