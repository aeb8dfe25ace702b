// How far an edit reaches beyond the lines that git shows.

#ifndef FEP_CHANGE_REACH_H
#define FEP_CHANGE_REACH_H

#include "change/Git.h"
#include "change/Pieces.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep {

/// The lines of \p After that are in no hunk, but that the edit switched on or
/// off. In \p Before, their code was in a comment or under other conditionals.
std::vector<LineRange> switchedLines(const std::string &Before,
                                     const std::string &After,
                                     llvm::ArrayRef<Hunk> Hunks);

/// The last line of the statements and conditions that start on \p Line.
unsigned lastLineOfCodeAt(llvm::ArrayRef<Piece> File, unsigned Line);

} // namespace fep

#endif
