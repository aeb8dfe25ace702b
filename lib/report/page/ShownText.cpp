#include "report/page/ShownText.h"

#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace fep::page {

ShownText::ShownText(llvm::StringRef Source) {
  constexpr llvm::StringRef ByteOrderMark = "\xEF\xBB\xBF";
  if (Source.consume_front(ByteOrderMark))
    Offsets.resize(ByteOrderMark.size());
  while (!Source.empty()) {
    const char First = Source.front();
    const llvm::StringRef Piece =
        !llvm::isASCII(First)
            ? Source.take_until([](char C) { return llvm::isASCII(C); })
            : Source.take_front(Source.starts_with("\r\n") ? 2 : 1);
    Offsets.insert(Offsets.end(), Piece.size(), Text.size());
    if (First == '\r' || First == '\n')
      Text += '\n';
    else if (First == '\t' || llvm::isPrint(First))
      Text += First;
    else
      Text += printable(Piece);
    Source = Source.drop_front(Piece.size());
  }
  Offsets.push_back(Text.size());
}

} // namespace fep::page
