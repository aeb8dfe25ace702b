#include "mutate/standalone/Rewriting.h"

#include "mutate/coverage/Components.h"
#include "mutate/standalone/StandAlone.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace fep {

std::string onOneLine(StringRef Text) {
  SmallVector<StringRef> Words;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    StringRef Code = Line.rtrim('\r');
    Code.consume_back("\\");
    if (!Code.trim().empty())
      Words.push_back(Code.trim());
  }
  return llvm::join(Words, " ");
}

void takeWording(Mutant &M, const Rewrite &Change, const Tokens &Stream) {
  const auto [File, Begin, End] = Change.Shown;
  std::vector<TextEdit> Within = Change.Edits;
  for (TextEdit &Edit : Within) {
    if (Edit.Offset < Begin || Edit.Offset + Edit.Length > End)
      return;
    Edit.Offset -= Begin;
  }
  const StringRef Text = Stream.textOf(File).slice(Begin, End);
  M.Original = abridged(onOneLine(Text));
  M.Replacement = abridged(onOneLine(applyEdits(Text, Within)));
}

void Rewriter::collect(Carrier From, Side Which, Carriers &Found) const {
  const SourceManager &SM = Stream.sources();
  if (From.Loc.isFileID())
    return Found.push_back(From);
  const CharSourceRange Replaced = SM.getImmediateExpansionRange(From.Loc);
  if (SM.isMacroArgExpansion(From.Loc)) {
    collect({Replaced.getBegin(), From.Argument}, Which, Found);
    return collect({SM.getImmediateSpellingLoc(From.Loc),
                    llvm::hash_combine(From.Argument,
                                       Replaced.getBegin().getRawEncoding())},
                   Which, Found);
  }
  // A pasted token is spelled nowhere.
  if (Stream.macros().definedAround(SM.getSpellingLoc(From.Loc)))
    Found.push_back(From);
  collect({Which == Side::Start ? Replaced.getBegin() : Replaced.getEnd(),
           From.Argument},
          Which, Found);
}

const Rewriter::Carriers &Rewriter::carriersOf(unsigned Token,
                                               Side Which) const {
  const auto [Entry, IsNew] =
      Known[static_cast<size_t>(Which)].try_emplace(Token);
  if (IsNew && Token < Stream.size())
    collect({Stream[Token].Loc}, Which, Entry->second);
  return Entry->second;
}

Rewriter::Carriers Rewriter::boundaries(unsigned Token, Side Which) const {
  Carriers Own = carriersOf(Token, Which);
  const Carriers &Beside =
      carriersOf(Which == Side::Start ? Token - 1 : Token + 1, Which);
  llvm::erase_if(
      Own, [&](Carrier Each) { return llvm::is_contained(Beside, Each); });
  return Own;
}

std::optional<unsigned> Rewriter::offsetIn(Carrier Scope, unsigned Token,
                                           Side Which) const {
  const SourceManager &SM = Stream.sources();
  for (const auto [Loc, Argument] : boundaries(Token, Which)) {
    if (Argument != Scope.Argument ||
        SM.getFileID(Loc) != SM.getFileID(Scope.Loc))
      continue;
    const SourceLocation Spelling = SM.getSpellingLoc(Loc);
    return SM.getFileOffset(Spelling) +
           (Which == Side::Start
                ? 0
                : Lexer::MeasureTokenLength(
                      Spelling, SM, Stream.preprocessor().getLangOpts()));
  }
  return std::nullopt;
}

/// Puts a backslash before each line end, so that a macro's definition goes on
/// past it.
static std::string continued(StringRef LineEnds) {
  std::string Text;
  for (; !LineEnds.empty(); LineEnds = LineEnds.split('\n').second)
    Text += " \\" + LineEnds.split('\n').first.str() + '\n';
  return Text;
}

std::optional<Rewrite> Rewriter::rewriteIn(Carrier Scope, TokenRange Shown,
                                           ArrayRef<TokenEdit> Edits) const {
  const SourceManager &SM = Stream.sources();
  const SourceLocation Spelling = SM.getSpellingLoc(Scope.Loc);
  const FileID File = SM.getFileID(Spelling);
  const auto SpanOf = [&](TokenRange Range,
                          bool Trails) -> std::optional<Span> {
    const bool IsEmpty = Range.Begin == Range.End;
    std::optional<unsigned> Begin, End;
    if (!IsEmpty || !Trails)
      Begin = offsetIn(Scope, Range.Begin, Side::Start);
    if (!IsEmpty || Trails)
      End = offsetIn(Scope, Range.End - 1, Side::End);
    if (IsEmpty)
      Begin = End = Trails ? End : Begin;
    return Begin && End && *Begin <= *End
               ? std::optional(Span{File, *Begin, *End})
               : std::nullopt;
  };
  const std::optional<Span> Whole = SpanOf(Shown, false);
  if (!Whole)
    return std::nullopt;
  Rewrite Result = {
      Scope.Loc.isFileID() ? nullptr : Stream.macros().definedAround(Spelling),
      *Whole,
      {}};
  if (Scope.Argument != 0 && !expansions().empty())
    Result.Copies = ArgumentCopies[Scope.Loc];
  for (const TokenEdit &Edit : Edits) {
    const std::optional<Span> Bytes = SpanOf(Edit.Range, Edit.Trails);
    if (!Bytes || (!Result.Edits.empty() &&
                   Bytes->Begin <
                       Result.Edits.back().Offset + Result.Edits.back().Length))
      return std::nullopt;
    const std::string LineEnds =
        lineEndsIn(Stream.textOf(File).slice(Bytes->Begin, Bytes->End));
    Result.Edits.push_back(
        {Bytes->Begin, Bytes->End - Bytes->Begin,
         spaced(Stream, *Bytes, Edit.Text) +
             (Result.Within ? continued(LineEnds) : LineEnds)});
  }
  return Result;
}

SmallVector<Rewrite, 2> Rewriter::rewrites(TokenRange Shown,
                                           ArrayRef<TokenEdit> Edits) const {
  Carriers Scopes = boundaries(Shown.Begin, Side::Start);
  // An expansion's locations come before those of the expansions within it, so
  // this puts the outermost first.
  std::ranges::stable_sort(
      Scopes, {}, [](Carrier Each) { return Each.Loc.getRawEncoding(); });
  SmallVector<Rewrite, 2> All;
  for (const Carrier Scope : Scopes)
    if (std::optional<Rewrite> Found = rewriteIn(Scope, Shown, Edits))
      All.push_back(std::move(*Found));
  return All;
}

SmallVector<const Macro *, 2> Rewriter::macrosAround(TokenRange Range) const {
  const SourceManager &SM = Stream.sources();
  SmallVector<const Macro *, 2> Around;
  if (Stream[Range.Begin].Loc.isFileID())
    return Around;
  for (const Carrier First : carriersOf(Range.Begin, Side::Start))
    if (First.Loc.isMacroID() &&
        llvm::any_of(carriersOf(Range.End - 1, Side::End), [&](Carrier Last) {
          return SM.getFileID(Last.Loc) == SM.getFileID(First.Loc);
        }))
      Around.push_back(
          Stream.macros().definedAround(SM.getSpellingLoc(First.Loc)));
  return Around;
}

/// The index of the next token after \p Index. If \p Index is `sizeof` or the
/// like, skips its parenthesized operand, which is not evaluated.
static unsigned nextEvaluated(const Tokens &Stream, unsigned Index) {
  const bool Hides =
      llvm::is_contained({tok::kw_sizeof, tok::kw_typeof, tok::kw_typeof_unqual,
                          tok::kw___alignof, tok::kw__Alignof},
                         Stream[Index].Kind);
  if (!Hides || Index + 1 == Stream.size() ||
      Stream[Index + 1].Kind != tok::l_paren)
    return Index + 1;
  for (int Depth = 0; ++Index < Stream.size();) {
    Depth += (Stream[Index].Kind == tok::l_paren) -
             (Stream[Index].Kind == tok::r_paren);
    if (Depth == 0)
      break;
  }
  return Index + 1;
}

const std::map<SourceLocation, unsigned> &Rewriter::expansions() const {
  if (Counts)
    return *Counts;
  const SourceManager &SM = Stream.sources();
  std::map<SourceLocation, unsigned> &All = Counts.emplace();
  // Test code may have many tokens from macros and no mutant, so these carriers
  // are not cached.
  Carriers Before, Own;
  for (unsigned Token = 0; Token < Stream.size();
       Token = nextEvaluated(Stream, Token)) {
    Own.clear();
    if (const SourceLocation Loc = Stream[Token].Loc;
        Loc.isMacroID() && !SM.isInSystemHeader(SM.getExpansionLoc(Loc)))
      collect({Loc}, Side::Start, Own);
    for (const Carrier Each : Own)
      if (!llvm::is_contained(Before, Each)) {
        ++All[SM.getSpellingLoc(Each.Loc)];
        if (Each.Argument != 0)
          ++ArgumentCopies[Each.Loc];
      }
    std::swap(Before, Own);
  }
  return All;
}

unsigned Rewriter::copiesOf(Span Text) const {
  const auto Found =
      expansions().find(Stream.sources().getComposedLoc(Text.File, Text.Begin));
  return Found == expansions().end() ? 1 : Found->second;
}

} // namespace fep
