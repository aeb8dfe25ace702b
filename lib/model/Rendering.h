// The stand-alone rendering of a mutant: whole files with its edits.
//
// Mostly that is one file, edited in place. Where only some inclusions of a
// file change, it holds each version of its text, and the preprocessor counts
// inclusions to pick one. Pasting the text into the file that includes it was
// rejected: that moves its own quoted includes to another folder.

#ifndef FEP_MODEL_RENDERING_H
#define FEP_MODEL_RENDERING_H

#include "model/Program.h"

namespace fep {

/// The files that take the place of the user's in the whole build, with the one
/// that \p M is in first. They compile with the original's flags alone,
/// `-Werror` included.
std::vector<SourceFile> renderStandAlone(const Program &Subject,
                                         const Mutant &M);

/// The same for one of the compilations, which must have warnings off. Empty if
/// \p M does not touch it.
std::vector<SourceFile> renderStandAlone(const Program &Subject,
                                         const Mutant &M, unsigned Compilation);

} // namespace fep

#endif
