// A C file as it is lexed, with no flags and no headers.

#ifndef FEP_CHANGE_PIECES_H
#define FEP_CHANGE_PIECES_H

#include <string>
#include <vector>

namespace fep {

/// A token. A directive is one piece, since spaces and line ends matter there.
struct Piece {
  std::string Text;
  unsigned Line;
};

std::vector<Piece> lexPieces(const std::string &Text);

} // namespace fep

#endif
