#include "mutate/standalone/Origins.h"

#include "model/Language.h"
#include "support/Words.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using llvm::sys::path::filename;

namespace fep {

Origins::Origins(const Choice &Wanted, const ASTContext &Context,
                 Tokens &Stream)
    : Wanted(Wanted), Stream(Stream) {
  if (!Wanted.Measured)
    return;
  const SourceManager &SM = Stream.sources();
  llvm::SetVector<FileID> Made;
  for (const Decl *D : Context.getTranslationUnitDecl()->decls()) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!(F && F->doesThisDeclarationHaveABody()) &&
        !(Variable && Variable->hasInit()))
      continue;
    const SourceRange Definition =
        SM.getExpansionRange({D->getLocation(), D->getEndLoc()}).getAsRange();
    if (const FileID File = SM.getFileID(Definition.getBegin());
        isMadeByBuild(File)) {
      Made.insert(File);
      if (const Span Bytes = bytesOf(Definition); !findCopy(Bytes) && F)
        findFunction(Bytes, F->getNameAsString());
    }
  }
  llvm::SetVector<const MacroInfo *> Used;
  for (const Macros::Use &Each : Stream.macros().uses())
    Used.insert(Each.Of->Info);
  // A short definition such as `N 1` could be found anywhere, so the search
  // includes the `define ` before it.
  constexpr int Keyword = 7;
  for (const MacroInfo *Info : Used)
    if (isMadeByBuild(SM.getFileID(Info->getDefinitionLoc())))
      findCopy(bytesOf({Info->getDefinitionLoc().getLocWithOffset(-Keyword),
                        Info->getDefinitionEndLoc()}));
  for (const FileID File : Made)
    findPassages(File);
}

bool Origins::isMadeByBuild(FileID File) const {
  const StringRef Path = Stream.pathOf(File);
  return Path.starts_with(llvm::sys::path::parent_path(Wanted.Project).str() +
                          "/") &&
         Wanted.Measured && !Wanted.Measured->contains(Path) &&
         !Wanted.Unmeasured.contains(Path);
}

bool Origins::isMeasured(Span Bytes) const {
  const FileID File = Stream.originalOf(Bytes).File;
  if (Wanted.Measured)
    return Wanted.Measured->contains(Stream.pathOf(File));
  const SourceManager &SM = Stream.sources();
  return !Stream.pathOf(File).empty() &&
         !SM.isInSystemHeader(SM.getComposedLoc(File, Bytes.Begin));
}

FileID Origins::load(const std::string &Path) {
  const auto [Entry, IsNew] = Loaded.try_emplace(Path);
  SourceManager &SM = Stream.preprocessor().getSourceManager();
  if (IsNew)
    if (const OptionalFileEntryRef File =
            SM.getFileManager().getOptionalFileRef(Path))
      Entry->second = SM.getOrCreateFileID(*File, SrcMgr::C_User);
  return Entry->second;
}

static bool mayHaveCode(const std::string &Path) {
  return isSourceCode(Path) || isGrammar(Path) || Path.ends_with(".in") ||
         Path.ends_with(".inc");
}

Span Origins::bytesOf(SourceRange Definition) const {
  const SourceManager &SM = Stream.sources();
  const auto [File, Begin] = SM.getDecomposedLoc(Definition.getBegin());
  if (SM.getFileID(Definition.getEnd()) != File)
    return {};
  return {File, Begin,
          SM.getFileOffset(Definition.getEnd()) +
              Lexer::MeasureTokenLength(Definition.getEnd(), SM,
                                        Stream.preprocessor().getLangOpts())};
}

bool Origins::findCopy(Span Bytes) {
  const SourceManager &SM = Stream.sources();
  const FileID File = Bytes.File;
  if (File.isInvalid())
    return false;
  const StringRef Text = Stream.textOf(File).slice(Bytes.Begin, Bytes.End);
  const auto IsFoundIn = [&](const std::string &Path) {
    const FileID Origin = load(Path);
    if (Origin.isInvalid())
      return false;
    const StringRef Whole = Stream.textOf(Origin);
    for (size_t At = Whole.find(Text); At != StringRef::npos;
         At = Whole.find(Text, At + 1))
      if ((At == 0 || !isWordByte(Whole[At - 1])) &&
          !(isWordByte(Text.back()) && At + Text.size() < Whole.size() &&
            isWordByte(Whole[At + Text.size()]))) {
        Stream.addCopy(Bytes, Origin, At);
        LastOrigin = Path;
        return true;
      }
    return false;
  };
  const StringRef Own = Stream.pathOf(File);
  const StringRef Presumed = filename(
      SM.getPresumedLoc(SM.getComposedLoc(File, Bytes.Begin)).getFilename());
  // A generated header is in every unit, and searching all sources each time
  // would cost too much. So only a header's functions are sought everywhere,
  // since an amalgamated header has many.
  const bool MayBeAnywhere = !Own.ends_with(".h") || Text.ends_with("}");
  for (const std::string &Path : *Wanted.Measured)
    if (filename(Path) == Presumed && IsFoundIn(Path))
      return true;
  return (!LastOrigin.empty() && IsFoundIn(LastOrigin)) ||
         (MayBeAnywhere &&
          llvm::any_of(*Wanted.Measured, [&](const std::string &Path) {
            return mayHaveCode(Path) && IsFoundIn(Path);
          }));
}

void Origins::findFunction(Span Bytes, const std::string &Name) {
  if (Bytes.File.isInvalid())
    return;
  const ArrayRef<Tokens::Spelled> Words = Stream.spelled(Bytes);
  const auto *Brace = std::ranges::find(Words, "{", &Tokens::Spelled::Text);
  if (Brace == Words.end())
    return;
  Passage Best = {};
  for (const std::string &Path : *Wanted.Measured) {
    if (!mayHaveCode(Path) || load(Path).isInvalid())
      continue;
    const StringRef Whole = Stream.textOf(load(Path));
    for (size_t At = Whole.find(Name); At != StringRef::npos;
         At = Whole.find(Name, At + 1))
      if (Passage Found = match(Bytes.File, Words, load(Path), At);
          Found.Bytes.End > std::max(Best.Bytes.End, Brace->Offset))
        Best = std::move(Found);
  }
  if (Best.Starts.empty())
    return;
  if (Best.Bytes.End < Bytes.End)
    Skips.push_back({Stream.locate(Best.Origin, Best.Ends.rbegin()->second),
                     Name,
                     "the build changes function '" + Name + "' from here on",
                     /*IsRoutine=*/false});
  Passages.push_back(std::move(Best));
}

static StringRef afterComments(StringRef Text) {
  for (;;) {
    Text = Text.ltrim();
    if (Text.starts_with("/*"))
      Text = Text.drop_front(2).split("*/").second;
    else if (Text.starts_with("//"))
      Text = Text.split('\n').second;
    else
      return Text;
  }
}

/// Returns the reference that \p Text starts with, or "". That is Bison's `$$`,
/// `$1`, `$<tag>1`, `$[name]` or `@1`, or a configured `@NAME@`.
static StringRef referenceIn(StringRef Text) {
  if (!Text.starts_with("$") && !Text.starts_with("@"))
    return {};
  StringRef Rest = Text.drop_front();
  if (Rest.starts_with("<"))
    Rest = Rest.split('>').second;
  Rest.consume_front("-");
  Rest = Rest.starts_with("[") ? Rest.split(']').second
                               : Rest.drop_while(isWordByte);
  if (Text.starts_with("@"))
    Rest.consume_front("@");
  return Text.drop_back(Rest.size());
}

/// The number of \p Words up to the bracket that closes the first word, or 1 if
/// the first word is not \p Open.
static size_t groupLength(ArrayRef<Tokens::Spelled> Words, StringRef Open,
                          StringRef Close) {
  int Depth = 0;
  for (const auto &[Index, Word] : llvm::enumerate(Words))
    if ((Depth += (Word.Text == Open) - (Word.Text == Close)) == 0)
      return Index + 1;
  return Words.size();
}

/// How many subscripts and members, as in `[1].next`, \p Text starts with.
static size_t countSelectors(StringRef Text) {
  size_t Count = 0;
  for (int Depth = 0; !Text.empty(); Text = Text.drop_front()) {
    const char Byte = Text.front();
    if (Depth == 0 && Byte != '[' && Byte != '.' &&
        (Count == 0 || !isWordByte(Byte)))
      break;
    Count += Depth == 0 && !isWordByte(Byte);
    Depth += (Byte == '[') - (Byte == ']');
  }
  return Count;
}

/// How many of \p Words the generator wrote in place of one reference. They may
/// be `(yyvsp[0].tag)`, or a bare `yyvsp[0]`. \p After is the text that follows
/// the reference in the original.
static size_t referenceLength(ArrayRef<Tokens::Spelled> Words,
                              StringRef After) {
  SmallVector<size_t> Ends = {groupLength(Words, "(", ")")};
  for (size_t End = Ends.back();
       End + 1 < Words.size() &&
       (Words[End].Text == "[" || Words[End].Text == ".");
       Ends.push_back(End))
    End += Words[End].Text == "."
               ? 2
               : groupLength(Words.drop_front(End), "[", "]");
  return Ends[Ends.size() - 1 -
              std::min(countSelectors(After), Ends.size() - 1)];
}

/// Matches as many of \p Words as it can, from \p Offset of \p Origin.
Origins::Passage Origins::match(FileID File, ArrayRef<Tokens::Spelled> Words,
                                FileID Origin, unsigned Offset) const {
  const StringRef Whole = Stream.textOf(Origin);
  Passage Found = {{File, Words.front().Offset, Words.front().Offset}, Origin};
  for (StringRef Rest = Whole.substr(Offset); !Words.empty();) {
    StringRef Same = referenceIn(Rest);
    const size_t Count =
        Same.empty() ? 1 : referenceLength(Words, Rest.drop_front(Same.size()));
    if (Same.empty() && Rest.starts_with(Words.front().Text))
      Same = Words.front().Text;
    if (Same.empty() || (isWordByte(Same.back()) && Rest.size() > Same.size() &&
                         isWordByte(Rest[Same.size()])))
      break;
    const unsigned At = Whole.size() - Rest.size();
    Found.Starts[Words.front().Offset] = At;
    Found.Bytes.End = Words[Count - 1].Offset + Words[Count - 1].Text.size();
    Found.Ends[Found.Bytes.End] = At + Same.size();
    Words = Words.drop_front(Count);
    Rest = afterComments(Rest.drop_front(Same.size()));
  }
  return Found;
}

void Origins::findPassages(FileID File) {
  const SourceManager &SM = Stream.sources();
  const StringRef Text = Stream.textOf(File);
  const auto StartsDirective = [](ArrayRef<Tokens::Spelled> Words) {
    return Words.size() > 2 && Words[0].Text == "#" &&
           (Words[1].Text == "line" || llvm::isDigit(Words[1].Text.front()));
  };
  for (ArrayRef<Tokens::Spelled> Rest =
           Stream.spelled({File, 0, static_cast<unsigned>(Text.size())});
       !Rest.empty(); Rest = Rest.drop_front()) {
    if (!StartsDirective(Rest))
      continue;
    const unsigned End = endOfDirective(Text, Rest.front().Offset);
    const auto Words = Rest.drop_while(
        [&](const Tokens::Spelled &Word) { return Word.Offset < End; });
    if (Words.empty() || StartsDirective(Words))
      continue;
    const PresumedLoc Said =
        SM.getPresumedLoc(SM.getComposedLoc(File, Words.front().Offset));
    // The line may start with a pattern or a rule, so each column is tried.
    Passage Best = {};
    for (const std::string &Path : *Wanted.Measured) {
      if (filename(Path) != filename(Said.getFilename()) ||
          load(Path).isInvalid())
        continue;
      const StringRef Whole = Stream.textOf(load(Path));
      for (unsigned At = SM.getFileOffset(
               SM.translateLineCol(load(Path), Said.getLine(), 1));
           At < Whole.size() && Whole[At] != '\n'; ++At)
        if (Passage Found = match(File, Words, load(Path), At);
            Found.Starts.size() > Best.Starts.size())
          Best = std::move(Found);
    }
    // Fewer tokens than `x;` could match by chance.
    if (Best.Starts.size() >= 2)
      Passages.push_back(std::move(Best));
  }
}

bool Origins::isWovenInto(Span Bytes) const {
  return llvm::any_of(Passages, [&](const Passage &Each) {
    return Each.Bytes.File == Bytes.File && Each.Bytes.Begin < Bytes.End &&
           Bytes.Begin < Each.Bytes.End;
  });
}

std::optional<Span> Origins::originOf(Span Bytes) const {
  if (isMeasured(Bytes))
    return Stream.originalOf(Bytes);
  for (const auto &[Own, Origin, Starts, Ends] : Passages) {
    if (Own.File != Bytes.File || Bytes.Begin < Own.Begin ||
        Bytes.End > Own.End)
      continue;
    const auto Start = Starts.find(Bytes.Begin);
    const auto End = Ends.find(Bytes.End);
    if (Start != Starts.end() && End != Ends.end() && Bytes.Begin < Bytes.End)
      return Span{Origin, Start->second, End->second};
    if (Bytes.Begin == Bytes.End &&
        (Start != Starts.end() || End != Ends.end())) {
      const unsigned At = (Start != Starts.end() ? Start : End)->second;
      return Span{Origin, At, At};
    }
  }
  return std::nullopt;
}

std::optional<Rewrite> Origins::inMeasuredFile(Rewrite Change) const {
  const std::optional<Span> Shown = originOf(Change.Shown);
  if (!Shown)
    return std::nullopt;
  for (TextEdit &Edit : Change.Edits) {
    const std::optional<Span> Bytes =
        originOf({Change.Shown.File, Edit.Offset, Edit.Offset + Edit.Length});
    if (!Bytes || Bytes->File != Shown->File)
      return std::nullopt;
    Edit.Offset = Bytes->Begin;
    Edit.Length = Bytes->End - Bytes->Begin;
  }
  Change.Shown = *Shown;
  return Change;
}

} // namespace fep
