#include "mutate/schema/TokenWriter.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace fep {

TokenWriter::TokenWriter(const Tokens &Stream) : Stream(Stream) {
  // The first line marker names the unit.
  const SourceManager &SM = Stream.sources();
  moveTo(SM.getLocForStartOfFile(SM.getMainFileID()));
  Text.erase(0, 1);
}

TokenWriter &TokenWriter::operator<<(StringRef Code) {
  Text.append(" ").append(Code);
  Line += Code.count('\n');
  return *this;
}

TokenWriter &TokenWriter::operator<<(TokenRange Range) {
  for (unsigned I = Range.Begin; I < Range.End; ++I) {
    pragmas(I, /*StartBlock=*/false);
    moveTo(Stream[I].Loc);
    const auto Other = Replaced.find(I);
    Text.append(" ").append(Other == Replaced.end() ? Stream[I].Text
                                                    : Other->second);
    pragmas(I + 1, /*StartBlock=*/true);
  }
  return *this;
}

/// Floating-point pragmas must come first in their block, before any probe.
/// Others, such as a loop's, must stay next to what follows.
void TokenWriter::pragmas(unsigned Index, bool StartBlock) {
  for (const StringRef Pragma : Stream.pragmasBefore(Index)) {
    if (((isFloatingPointPragma(Pragma) && Index > 0) ||
         Index == Stream.size()) != StartBlock)
      continue;
    Text.append("\n#pragma ").append(Pragma).append("\n");
    File = {};
  }
}

void TokenWriter::moveTo(SourceLocation Loc) {
  const PresumedLoc Place = Stream.sources().getPresumedLoc(Loc);
  if (Place.isInvalid() ||
      (Place.getLine() == Line && Place.getFilename() == File))
    return;
  Text += '\n';
  if (Place.getLine() != Line + 1 || Place.getFilename() != File) {
    Text += "# " + std::to_string(Place.getLine()) + " ";
    quote(Place.getFilename());
    Text += Stream.sources().isInSystemHeader(Loc) ? " 3\n" : "\n";
  }
  File = Place.getFilename();
  Line = Place.getLine();
}

void TokenWriter::quote(StringRef Bytes) {
  Text += '"';
  for (const char Byte : Bytes) {
    // `?` could start a trigraph.
    if (llvm::isPrint(Byte) && !StringRef("\"\\?").contains(Byte)) {
      Text += Byte;
      continue;
    }
    Text += '\\';
    for (const int Shift : {6, 3, 0})
      Text +=
          static_cast<char>('0' + (static_cast<uint8_t>(Byte) >> Shift & 7));
  }
  Text += '"';
}

} // namespace fep
