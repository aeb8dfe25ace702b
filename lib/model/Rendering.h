// The stand-alone rendering of a mutant: whole files with its edits applied.
//
// Usually that is one file, edited in place. If only some inclusions of a file
// change, the file holds each version of its text, and the preprocessor counts
// inclusions to pick one. Pasting the text into the including file would not
// do, because its own quoted includes would then be sought in another folder.

#ifndef FEP_MODEL_RENDERING_H
#define FEP_MODEL_RENDERING_H

#include "model/Program.h"

namespace fep {

/// Returns the files that replace the user's in order to build all of \p M. The
/// file that \p M is in comes first. The files compile with the original's
/// flags alone, `-Werror` included.
std::vector<SourceFile> renderStandAlone(const Program &Subject,
                                         const Mutant &M);

/// Returns the files that replace the user's in one compilation, which must be
/// run with warnings off. The list is empty if \p M does not affect that
/// compilation.
std::vector<SourceFile> renderStandAlone(const Program &Subject,
                                         const Mutant &M, unsigned Compilation);

} // namespace fep

#endif
