#include "generate/search/Dictionary.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

/// The bytes that the text between a literal's quotes stands for.
static std::string unescaped(llvm::StringRef Text) {
  constexpr llvm::StringLiteral Letters = "abfnrtv",
                                Meanings = "\a\b\f\n\r\t\v";
  std::string Bytes;
  while (!Text.empty()) {
    const bool IsEscape = Text.consume_front("\\") && !Text.empty();
    unsigned Code = 0;
    if (IsEscape && (Text.consume_front("x") ? !Text.consumeInteger(16, Code)
                                             : !Text.consumeInteger(8, Code))) {
      Bytes += static_cast<char>(Code);
      continue;
    }
    const size_t Letter = Letters.find(Text.take_front());
    Bytes += IsEscape && Letter < Letters.size() ? Meanings.substr(Letter, 1)
                                                 : Text.take_front();
    Text = Text.substr(1);
  }
  return Bytes;
}

static void addLiteral(const clang::Token &Literal, Dictionary &Into) {
  constexpr size_t LongestWord = 24;
  llvm::StringRef Text(Literal.getLiteralData(), Literal.getLength());
  if (Literal.is(clang::tok::numeric_constant)) {
    uint64_t Integer = 0;
    double Real = 0;
    if (!Text.rtrim("uUlL").getAsInteger(0, Integer))
      Into.Numbers.push_back(std::to_string(Integer));
    else if (Text = Text.rtrim("fFlL"); !Text.getAsDouble(Real))
      Into.Numbers.push_back(Text.str());
    return;
  }
  const std::string Word =
      unescaped(Text.substr(Text.find_first_of("'\"") + 1).drop_back());
  if (!Word.empty() && Word.size() <= LongestWord)
    Into.Words.push_back(Word);
}

static void sortUniquely(std::vector<std::string> &Texts) {
  llvm::sort(Texts);
  Texts.erase(llvm::unique(Texts), Texts.end());
}

Dictionary Dictionary::of(const Program &Subject) {
  Dictionary Found = {{" ", "\t", "\n", "-", "0"}, {}};
  clang::LangOptions Language;
  Language.LineComment = true;
  for (const SourceFile &File : Subject.Files) {
    const char *Text = File.Text.c_str();
    clang::Lexer Reader({}, Language, Text, Text, Text + File.Text.size());
    for (bool IsLast = false; !IsLast;) {
      clang::Token Next = {};
      IsLast = Reader.LexFromRawLexer(Next);
      if (Next.isLiteral())
        addLiteral(Next, Found);
    }
  }
  sortUniquely(Found.Words);
  Found.addNumbers({0, 1, -1, 2, INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX,
                    INT32_MAX, INT32_MIN});
  return Found;
}

void Dictionary::addNumbers(llvm::ArrayRef<int64_t> More) {
  for (const int64_t Number : More)
    Numbers.push_back(std::to_string(Number));
  sortUniquely(Numbers);
}

} // namespace fep
