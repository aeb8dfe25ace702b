// Splits a C file into tokens, with no preprocessing, flags or headers.

#ifndef FEP_CHANGE_PIECES_H
#define FEP_CHANGE_PIECES_H

#include <string>
#include <vector>

namespace fep {

/// A token, or a whole directive. A directive is kept as one piece, since
/// spaces and line ends matter there.
struct Piece {
  std::string Text;
  unsigned Line;
};

std::vector<Piece> lexPieces(const std::string &Text);

} // namespace fep

#endif
