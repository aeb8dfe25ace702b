// The stand-alone rendering: edits of expanded tokens as edits of files.
//
// Text that was written in the file is edited in place. A macro call that an
// edit reaches into is replaced by its edited expansion. Every line keeps its
// number, and every directive its place, but for the pragmas of code that goes.

#ifndef FEP_MUTATE_STANDALONE_STANDALONE_H
#define FEP_MUTATE_STANDALONE_STANDALONE_H

#include "mutate/syntax/Tokens.h"

namespace fep {

/// Sorts \p Edits by place. Insertions at one place keep their order.
void sortEdits(std::vector<TokenEdit> &Edits);

/// The tokens of \p Range as C on one line, with those of the sorted \p Edits
/// that lie in it.
std::string editedText(const Tokens &Stream, TokenRange Range,
                       llvm::ArrayRef<TokenEdit> Edits);

/// \p Text, with a space wherever it would join what is beside \p Bytes.
std::string spaced(const Tokens &Stream, Span Bytes, std::string Text);
/// As many line ends as \p Text has, in its style.
std::string lineEndsIn(llvm::StringRef Text);

/// The edits of one inclusion of a file.
struct InclusionEdits {
  clang::FileID File;
  std::vector<TextEdit> Edits;
};

/// \p Edits are sorted. Code that holds an `#include` spans several files.
llvm::SmallVector<InclusionEdits, 1> fileEdits(const Tokens &Stream,
                                               llvm::ArrayRef<TokenEdit> Edits);

} // namespace fep

#endif
