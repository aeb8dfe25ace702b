// Places in a source as editors, SARIF and JavaScript count them: in UTF-16
// units, and with no byte-order mark. Our own columns count bytes.

#ifndef FEP_REPORT_FORMATS_POSITIONS_H
#define FEP_REPORT_FORMATS_POSITIONS_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace fep {

/// The line and the column both count from 1.
struct Position {
  size_t Line = 0;
  size_t Column = 0;
};

class Positions {
public:
  /// \p Text must outlive this.
  explicit Positions(llvm::StringRef Text);

  /// The text that the positions refer to. It has no byte-order mark, and each
  /// line ends in a line feed.
  std::string shown() const;
  Position at(size_t Offset) const;
  /// The range from \p Line and \p ByteColumn to the end of that line, without
  /// trailing white space. The range's end is exclusive.
  std::pair<Position, Position> restOfLine(unsigned Line,
                                           unsigned ByteColumn) const;

private:
  llvm::StringRef Text;
  /// The offset of each line.
  std::vector<size_t> Starts;
};

} // namespace fep

#endif
