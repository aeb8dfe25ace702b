// The stand-alone rendering: edits of expanded tokens as edits of the file.
//
// Text that was written in the file is edited in place. A macro call that an
// edit reaches into is replaced by its edited expansion. Every line keeps its
// number, and every directive its place, but for the pragmas of code that goes.

#ifndef FEP_MUTATE_STANDALONE_H
#define FEP_MUTATE_STANDALONE_H

#include "mutate/Tokens.h"

namespace fep {

/// Sorts \p Edits by place. Insertions at one place keep their order.
void sortEdits(std::vector<TokenEdit> &Edits);

/// The tokens of \p Range as C on one line, with those of the sorted \p Edits
/// that lie in it.
std::string editedText(const Tokens &Stream, TokenRange Range,
                       llvm::ArrayRef<TokenEdit> Edits);

/// \p Edits are sorted, and touch only tokens of the main file.
std::vector<TextEdit> fileEdits(const Tokens &Stream,
                                llvm::ArrayRef<TokenEdit> Edits);

} // namespace fep

#endif
