#include "report/formats/Positions.h"

#include "support/Table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace fep {

Positions::Positions(llvm::StringRef Text) : Text(Text) {
  constexpr llvm::StringRef ByteOrderMark = "\xEF\xBB\xBF";
  Starts.push_back(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  // To Clang, as to editors, a carriage return alone ends a line.
  for (const auto &[Offset, Byte] : llvm::enumerate(Text))
    if (Byte == '\n' ||
        (Byte == '\r' && !Text.substr(Offset).starts_with("\r\n")))
      Starts.push_back(Offset + 1);
}

std::string Positions::shown() const {
  std::string Shown = Text.str();
  for (const size_t Start : llvm::drop_begin(Starts))
    Shown[Start - 1] = '\n';
  return Shown.erase(0, Starts.front());
}

Position Positions::at(size_t Offset) const {
  Offset = std::max(Offset, Starts.front());
  const size_t Line = llvm::upper_bound(Starts, Offset) - Starts.begin();
  llvm::SmallVector<llvm::UTF16> Units;
  llvm::convertUTF8ToUTF16String(asUtf8(Text.slice(Starts[Line - 1], Offset)),
                                 Units);
  return {Line, Units.size() + 1};
}

std::pair<Position, Position> Positions::restOfLine(unsigned Line,
                                                    unsigned ByteColumn) const {
  // Clang's columns count the byte-order mark.
  const size_t Start =
      Line <= 1 ? 0 : Starts[std::min<size_t>(Line, Starts.size()) - 1];
  const size_t Begin = Start + std::max(ByteColumn, 1U) - 1;
  const llvm::StringRef Rest =
      Text.slice(Begin, Text.find_first_of("\r\n", Begin));
  return {at(Begin), at(Begin + Rest.rtrim().size())};
}

} // namespace fep
