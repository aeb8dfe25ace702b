#include "change/Pieces.h"

#include "clang/Lex/Lexer.h"

namespace fep {

std::vector<Piece> lexPieces(const std::string &Text) {
  clang::LangOptions Language;
  Language.LineComment = true;
  const char *Counted = Text.c_str();
  clang::Lexer Reader({}, Language, Counted, Counted, Counted + Text.size());
  std::vector<Piece> Pieces;
  unsigned Line = 1;
  bool InDirective = false;
  clang::Token Next;
  for (Reader.LexFromRawLexer(Next); Next.isNot(clang::tok::eof);
       Reader.LexFromRawLexer(Next)) {
    const char *Start = Reader.getBufferLocation() - Next.getLength();
    Line += std::count(std::exchange(Counted, Start), Start, '\n');
    if (Next.isAtStartOfLine())
      InDirective = Next.is(clang::tok::hash);
    if (Next.isAtStartOfLine() || !InDirective)
      Pieces.push_back({"", Line});
    else if (Next.hasLeadingSpace() && Pieces.back().Text != "#")
      Pieces.back().Text += ' ';
    Pieces.back().Text.append(Start, Next.getLength());
  }
  return Pieces;
}

} // namespace fep
