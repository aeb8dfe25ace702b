#include "mutate/syntax/SuppressionComments.h"

#include "support/Nearest.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace fep {
namespace {

using Rule = Comments::Rule;

const std::vector<std::string> &commands() {
  static const std::vector<std::string> All = {
      "disable",           "enable",           "disable-line",
      "disable-next-line", "disable-function", "disable-file"};
  return All;
}

/// Reads the rules of one file.
class RuleReader {
public:
  RuleReader(const Tokens &Stream, FileID File, std::vector<Warning> &Warnings)
      : Stream(Stream), File(File), Text(Stream.textOf(File)),
        Warnings(Warnings) {}

  std::vector<Rule> read() {
    const SourceManager &SM = Stream.sources();
    Lexer Raw(File, SM.getBufferOrFake(File), SM,
              Stream.preprocessor().getLangOpts());
    Raw.SetCommentRetentionState(true);
    for (clang::Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);)
      if (Tok.is(tok::comment)) {
        const unsigned Offset = SM.getFileOffset(Tok.getLocation());
        comment({File, Offset, Offset + Tok.getLength()});
      }
    for (const Rule &Unclosed : Open)
      Warnings.push_back(
          {Unclosed.Where, "'fep: disable' is never closed, so it does nothing",
           "end the range with 'fep: enable', or use 'fep: disable-file'"});
    return std::move(Rules);
  }

private:
  void comment(Span Bytes) {
    StringRef Words = Text.slice(Bytes.Begin, Bytes.End).ltrim("/*!< \t\r\n");
    const bool IsExact = Words.starts_with("fep:");
    if (!Words.consume_front_insensitive("fep"))
      return;
    Words = Words.ltrim(":-_ \t");
    const StringRef Command = Words.take_while(
        [](char C) { return llvm::isAlnum(C) || C == '-' || C == '_'; });
    if (!IsExact && !Command.contains_insensitive("disable") &&
        !Command.equals_insensitive("enable"))
      return;

    Rule New = {Stream.locate(File, Bytes.Begin), {}, Bytes.Begin, Bytes.End};
    Words = Words.drop_front(Command.size());
    // `fep: disable line` is a typo for `disable-line`, and not `disable` with
    // a reason after it.
    const std::string Joined =
        (Command + "-" + Words.ltrim(" \t").split(' ').first.rtrim("*/\r"))
            .str();
    const std::string Meant = nearestName(
        llvm::is_contained(commands(), Joined) ? Joined : Command, commands());
    if (!IsExact || Command != Meant)
      Warnings.push_back({New.Where, "fep does not understand this comment",
                          "did you mean 'fep: " + Meant + "'?"});
    else if (readOperators(Words, New))
      add(Command, std::move(New));
  }

  bool readOperators(StringRef Words, Rule &New) {
    if (!Words.consume_front("("))
      return true;
    auto Operators = parseOperators(Words.split(')').first.rtrim("*/"));
    if (Operators && Words.contains(')')) {
      New.Operators = std::move(*Operators);
      return true;
    }
    Warnings.push_back({New.Where,
                        Operators
                            ? "this comment's list of operators has no ')'"
                            : llvm::toString(Operators.takeError()),
                        "write it as in 'fep: disable-line(ORRN,SSDL)'"});
    return false;
  }

  unsigned lineStart(unsigned Offset) const {
    return Text.take_front(Offset).find_last_of("\r\n") + 1;
  }
  unsigned lineEnd(unsigned Offset) const {
    return std::min(Text.find_first_of("\r\n", Offset), Text.size());
  }
  ArrayRef<Tokens::Spelled> tokensFrom(unsigned Offset) const {
    return Stream.spelled({File, Offset, UINT32_MAX});
  }

  /// On entry, \p New covers only its own comment.
  void add(StringRef Command, Rule New) {
    if (Command == "disable")
      return Open.push_back(std::move(New));
    if (Command == "enable")
      return close(New);
    if (Command == "disable-file") {
      New.Begin = 0;
      New.End = Text.size();
    } else if (Command == "disable-line") {
      New.Begin = lineStart(New.Begin);
      New.End = lineEnd(New.End);
    } else if (Command == "disable-next-line") {
      const auto Next = tokensFrom(lineEnd(New.End));
      New.Begin = Next.empty() ? Text.size() : Next.front().Offset;
      New.End = lineEnd(New.Begin);
    } else {
      reachForFunction(New);
    }
    Rules.push_back(std::move(New));
  }

  void close(const Rule &Enable) {
    if (Open.empty())
      return Warnings.push_back({Enable.Where, "'fep: enable' closes no range",
                                 "start one with 'fep: disable'"});
    Rules.push_back(Open.pop_back_val());
    Rules.back().End = Enable.Begin;
  }

  /// A comment that follows code on its line is about that code. Any other
  /// reaches forward to the next `{`, `}` or `;`, and so takes in the start of
  /// the next declaration.
  void reachForFunction(Rule &New) const {
    New.IsForFunction = true;
    const auto Before = Stream.spelled({File, lineStart(New.Begin), New.Begin});
    if (!Before.empty()) {
      New.Begin = New.End = Before.back().Offset;
      return;
    }
    const auto After = tokensFrom(New.End);
    const auto *Stop = llvm::find_if(After, [](const Tokens::Spelled &Word) {
      return Word.Text == "{" || Word.Text == "}" || Word.Text == ";";
    });
    New.End = Stop == After.end() ? Text.size() : Stop->Offset;
  }

  const Tokens &Stream;
  FileID File;
  StringRef Text;
  std::vector<Warning> &Warnings;
  std::vector<Rule> Rules;
  SmallVector<Rule, 2> Open;
};

} // namespace

Comments::Comments(const Tokens &Stream, const Inclusions &Files)
    : Stream(Stream) {
  for (const FileID File : Files.users()) {
    const Inclusion &Read = Files.of(File);
    const auto [Entry, IsNew] = ByPath.try_emplace(Read.File.Path);
    if (IsNew && Stream.textOf(File).contains_insensitive("fep"))
      Entry->second = RuleReader(Stream, File, Warnings).read();
    if (!Entry->second.empty())
      ByInclusion[File] = &Entry->second;
    for (Rule &R : Entry->second)
      R.IsAttached |= !Read.isActive(R.Begin) || !Read.isActive(R.End);
  }
}

Comments::Rules Comments::forFunction(TokenRange Definition) {
  const Span First = Stream.spanOf(Definition.Begin);
  const Span Last = Stream.spanOf(Definition.End - 1);
  const unsigned End = Last.File == First.File ? Last.End : First.End;
  Rules Found;
  if (std::vector<Rule> *OfFile = ByInclusion.lookup(First.File))
    for (Rule &R : *OfFile)
      if (R.IsForFunction && R.Begin < End && First.Begin <= R.End) {
        R.IsAttached = true;
        Found.push_back(&R);
      }
  return Found;
}

void Comments::addRulesAt(SourceLocation Loc, Rules &Found) const {
  const auto [File, Offset] = Stream.sources().getDecomposedSpellingLoc(Loc);
  if (const std::vector<Rule> *OfFile = ByInclusion.lookup(File))
    for (const Rule &R : *OfFile)
      if (!R.IsForFunction && R.Begin <= Offset && Offset < R.End)
        Found.push_back(&R);
}

Comments::Rules Comments::forToken(unsigned Index) const {
  Rules Found;
  if (ByInclusion.empty())
    return Found;
  const SourceManager &SM = Stream.sources();
  SourceLocation Loc = Stream[Index].Loc;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc))
    addRulesAt(Loc, Found);
  addRulesAt(Loc, Found);
  return Found;
}

std::vector<Warning> Comments::takeWarnings() {
  for (const auto &Entry : ByPath)
    for (const Rule &R : Entry.second)
      if (R.IsForFunction && !R.IsAttached)
        Warnings.push_back(
            {R.Where, "'fep: disable-function' is not at a function",
             "put it inside a function's definition, or just before it"});
  llvm::sort(Warnings);
  return std::move(Warnings);
}

} // namespace fep
