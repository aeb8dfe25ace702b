#include "mutate/standalone/StandAlone.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>
#include <set>

using namespace clang;

namespace fep {

void sortEdits(std::vector<TokenEdit> &Edits) {
  llvm::stable_sort(Edits, [](const TokenEdit &A, const TokenEdit &B) {
    return std::tuple(A.Range.Begin, A.Range.End, !A.Trails) <
           std::tuple(B.Range.Begin, B.Range.End, !B.Trails);
  });
}

/// The tokens that an edit replaces, or the one that it is attached to.
static TokenRange touched(const TokenEdit &Edit) {
  const auto [Begin, End] = Edit.Range;
  if (Begin != End)
    return Edit.Range;
  return Edit.Trails ? TokenRange{Begin - 1, Begin}
                     : TokenRange{Begin, Begin + 1};
}

/// Whether two characters side by side could be read as parts of one token.
static bool needsSpace(char Left, char Right) {
  const StringRef Separators = " \t\r\n()[]{},;";
  if (Separators.contains(Left) || Separators.contains(Right))
    return false;
  const auto IsWordy = [](char C) {
    return llvm::isAlnum(C) || !llvm::isASCII(C) ||
           StringRef("_$.'\"\\").contains(C);
  };
  // `0xe+1` is one token.
  return IsWordy(Left) == IsWordy(Right) ||
         (StringRef("eEpP").contains(Left) && StringRef("+-").contains(Right));
}

std::string editedText(const Tokens &Stream, TokenRange Range,
                       ArrayRef<TokenEdit> Edits) {
  std::string Text;
  const auto Append = [&](StringRef Piece) {
    if (!Text.empty() && !Piece.empty() && Text.back() != '(' &&
        !StringRef("),;").contains(Piece.front()))
      Text += ' ';
    Text += Piece;
  };
  unsigned Next = Range.Begin;
  for (const TokenEdit &Edit : Edits) {
    if (!Range.contains(touched(Edit)))
      continue;
    Append(Stream.expanded({Next, Edit.Range.Begin}));
    Append(Edit.Text);
    Next = Edit.Range.End;
  }
  Append(Stream.expanded({Next, Range.End}));
  return Text;
}

std::string spaced(const Tokens &Stream, Span Bytes, std::string Text) {
  const StringRef File = Stream.textOf(Bytes.File);
  const StringRef After = Text.empty() ? File.substr(Bytes.End) : Text;
  if (!After.empty() && Bytes.Begin &&
      needsSpace(File[Bytes.Begin - 1], After.front()))
    Text.insert(0, " ");
  if (!Text.empty() && Bytes.End < File.size() &&
      needsSpace(Text.back(), File[Bytes.End]))
    Text += ' ';
  return Text;
}

std::string lineEndsIn(StringRef Text) {
  const size_t Feeds = Text.count('\n');
  if (Feeds == 0)
    return std::string(Text.count('\r'), '\r');
  if (!Text.contains('\r'))
    return std::string(Feeds, '\n');
  std::string Ends;
  for (size_t Line = 0; Line < Feeds; ++Line)
    Ends += "\r\n";
  return Ends;
}

namespace {

class FileEditor {
public:
  explicit FileEditor(const Tokens &Stream)
      : Stream(Stream), SM(Stream.sources()) {}

  void insert(const TokenEdit &Edit) {
    const Span Bytes = Stream.spanOf(touched(Edit).Begin);
    const unsigned Offset = Edit.Trails ? Bytes.End : Bytes.Begin;
    replace(Span{Bytes.File, Offset, Offset}, Edit.Text);
  }

  /// \p Range must hold only whole macro calls. Directives within it stay.
  void replace(TokenRange Range, std::string Text) {
    llvm::SmallDenseMap<FileID, unsigned> Reached;
    for (const Span Run : Stream.runsOf(Range)) {
      // Inclusions are numbered as they start, so one with a later number
      // starts within the range.
      if (Reached.contains(Run.File) ||
          (!Reached.empty() && Stream.spanOf(Range.Begin).File < Run.File))
        erasePragmas({Run.File, Reached[Run.File], Run.Begin});
      replace(Run, std::exchange(Text, ""));
      Reached[Run.File] = Run.End;
    }
  }

  SmallVector<InclusionEdits, 1> Result;

private:
  /// Erases the pragmas of loops and blocks in \p Gap. They would be errors
  /// once their loop or block is gone.
  void erasePragmas(Span Gap) {
    ArrayRef<Tokens::Spelled> Words = Stream.spelled(Gap);
    while (!Words.empty()) {
      const unsigned End =
          std::max(endOfDirective(Stream.textOf(Gap.File), Words[0].Offset),
                   Words[0].Offset + 1);
      const auto Line = Words.take_while(
          [&](const Tokens::Spelled &Word) { return Word.Offset < End; });
      Words = Words.drop_front(Line.size());

      std::string Directive;
      for (const Tokens::Spelled &Word : Line)
        Directive.append(Word.Text).push_back(' ');
      if (StringRef Pragma = Directive;
          Pragma.consume_front("# pragma ") &&
          (isLoopPragma(Pragma) || isFloatingPointPragma(Pragma)))
        replace(Span{Gap.File, Line.front().Offset,
                     Line.back().Offset +
                         static_cast<unsigned>(Line.back().Text.size())},
                "");
    }
  }

  void replace(Span Bytes, std::string Text) {
    const StringRef File = Stream.textOf(Bytes.File);
    Text = spaced(Stream, Bytes, std::move(Text));
    const auto Macros = macrosIn(Text, Bytes);
    const unsigned Counters = Stream.countersIn(Bytes);
    if (Macros.empty() && !Counters)
      Text += lineEndsIn(File.slice(Bytes.Begin, Bytes.End));
    else
      Text = withDirectives(Text, Macros, Counters, Bytes);
    editsOf(Bytes.File)
        .push_back({Bytes.Begin, Bytes.End - Bytes.Begin, std::move(Text)});
  }

  std::vector<TextEdit> &editsOf(FileID File) {
    for (InclusionEdits &Known : Result)
      if (Known.File == File)
        return Known.Edits;
    return Result.emplace_back(InclusionEdits{File, {}}).Edits;
  }

  /// The names in \p Text that the preprocessor would expand a second time.
  std::set<std::string> macrosIn(const std::string &Text, Span Bytes) const {
    const SourceLocation Start = SM.getComposedLoc(Bytes.File, Bytes.Begin);
    Preprocessor &PP = Stream.preprocessor();
    std::set<std::string> Names;
    Lexer Raw(Start, PP.getLangOpts(), Text.data(), Text.data(),
              Text.data() + Text.size());
    for (clang::Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
      if (Tok.isNot(tok::raw_identifier))
        continue;
      const IdentifierInfo *Name = PP.getIdentifierInfo(Tok.getRawIdentifier());
      const MacroInfo *Macro =
          PP.getMacroDefinitionAtLoc(Name, Start).getMacroInfo();
      // A macro such as `#define stdout stdout` is harmless.
      const bool IsItself =
          Macro && Macro->isObjectLike() && Macro->getNumTokens() == 1 &&
          Macro->getReplacementToken(0).getIdentifierInfo() == Name;
      if (Macro && !IsItself)
        Names.insert(Name->getName().str());
    }
    return Names;
  }

  /// Wraps \p Text in directives that keep \p Macros from being expanded in it,
  /// and that use up as many values of `__COUNTER__` as the replaced code did.
  std::string withDirectives(const std::string &Text,
                             const std::set<std::string> &Macros,
                             unsigned Counters, Span Bytes) const {
    const auto LineOf = [&](unsigned Offset) {
      return fmt::format(
          "#line {}\n",
          SM.getPresumedLineNumber(SM.getComposedLoc(Bytes.File, Offset)));
    };
    std::string Result = "\n";
    for (const std::string &Name : Macros)
      Result += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", Name);
    Result += LineOf(Bytes.Begin) + Text + "\n";
    for (const std::string &Name : Macros)
      Result += fmt::format("#pragma pop_macro(\"{}\")\n", Name);
    for (; Counters; --Counters)
      Result += "#if __COUNTER__\n#endif\n";
    return Result + LineOf(Bytes.End);
  }

  const Tokens &Stream;
  const SourceManager &SM;
};

} // namespace

SmallVector<InclusionEdits, 1> fileEdits(const Tokens &Stream,
                                         ArrayRef<TokenEdit> Edits) {
  FileEditor Editor(Stream);
  while (!Edits.empty()) {
    TokenRange Range = Stream.widened(Edits.front().Range);
    size_t Count = 1;
    if (Range.Begin == Range.End) {
      Editor.insert(Edits.front());
    } else {
      // Edits in one macro call share its expansion.
      for (; Count < Edits.size() && Edits[Count].Range.Begin < Range.End;
           ++Count)
        Range.End = std::max(Range.End, Stream.widened(Edits[Count].Range).End);
      Editor.replace(Range, editedText(Stream, Range, Edits.take_front(Count)));
    }
    Edits = Edits.drop_front(Count);
  }
  return std::move(Editor.Result);
}

} // namespace fep
