#include "mutate/syntax/Tokens.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace fep {

static bool startsWithAny(StringRef Text, ArrayRef<StringRef> Starts) {
  return llvm::any_of(Starts,
                      [&](StringRef Start) { return Text.starts_with(Start); });
}

bool isFloatingPointPragma(StringRef Text) {
  return startsWithAny(Text, {"STDC", "clang fp", "float_control"});
}

bool isLoopPragma(StringRef Text) {
  return startsWithAny(
      Text, {"unroll", "nounroll", "clang loop", "GCC unroll", "GCC nounroll"});
}

unsigned endOfDirective(StringRef Text, unsigned Offset) {
  size_t End = Text.find('\n', Offset);
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  return Text.take_front(End).rtrim('\r').size();
}

/// Collects the tokens, and also what they do not show, such as pragmas.
class Tokens::Listener : public PPCallbacks {
public:
  explicit Listener(Tokens &Stream) : Stream(Stream), PP(Stream.PP) {}

  void see(const clang::Token &Tok) {
    if (Tok.is(tok::annot_embed))
      return embed(Tok);
    if (Tok.isAnnotation() || Tok.is(tok::eof) || isOfPragma(Tok))
      return;
    Stream.Indices.try_emplace(Tok.getLocation(), Stream.All.size());
    Stream.All.push_back(
        {Tok.getLocation(), Tok.getKind(), PP.getSpelling(Tok)});
  }

  void MacroExpands(const clang::Token &Name, const MacroDefinition &,
                    SourceRange, const MacroArgs *) override {
    if (Name.getIdentifierInfo()->isStr("__COUNTER__"))
      Stream.Counters.push_back(
          Stream.SM.getDecomposedExpansionLoc(Name.getLocation()));
  }

  // For `_Pragma` too, the current lexer now stands at the pragma's text.
  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    const auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
    if (!Current)
      return;
    const StringRef Buffer = Current->getBuffer();
    Lexer Raw(Stream.SM.getLocForStartOfFile(Stream.SM.getMainFileID()),
              PP.getLangOpts(), Current->getBufferLocation(),
              Current->getBufferLocation(), Buffer.end());
    Raw.setParsingPreprocessorDirective(true);
    std::vector<std::string> Words;
    for (clang::Token Tok;
         Raw.LexFromRawLexer(Tok), !Tok.isOneOf(tok::eod, tok::eof);)
      Words.emplace_back(Raw.getBufferLocation() - Tok.getLength(),
                         Tok.getLength());
    LastPragma =
        StringRef(Current->getBufferLocation(),
                  Raw.getBufferLocation() - Current->getBufferLocation());
    record(Words);
  }

private:
  /// The bytes of `#embed` are one token, which no node can start or end at.
  void embed(const clang::Token &Tok) {
    std::string List;
    for (const unsigned char Byte :
         static_cast<EmbedAnnotationData *>(Tok.getAnnotationValue())
             ->BinaryData)
      List += (List.empty() ? "" : ",") + std::to_string(Byte);
    Stream.All.push_back({Tok.getLocation(), Tok.getKind(), std::move(List)});
  }

  /// Whether \p Tok belongs to the last pragma. Some pragmas hand their own
  /// tokens to the parser.
  bool isOfPragma(const clang::Token &Tok) const {
    if (LastPragma.empty() || Tok.getLocation().isInvalid())
      return Tok.getLocation().isInvalid();
    // The token may come from a macro that the pragma names.
    for (SourceLocation Loc = Tok.getLocation();;
         Loc = Stream.SM.getImmediateExpansionRange(Loc).getBegin()) {
      const char *Text = Stream.SM.getCharacterData(Loc);
      if (Text >= LastPragma.begin() && Text < LastPragma.end())
        return true;
      if (Loc.isFileID())
        return false;
    }
  }

  void record(ArrayRef<std::string> Words) {
    const auto IsAbout = [&](std::initializer_list<StringRef> Names) {
      return llvm::any_of(Words.take_front(2), [&](StringRef Word) {
        return llvm::is_contained(Names, Word);
      });
    };
    // The preprocessor has already carried out these pragmas, so they are
    // dropped.
    if (IsAbout({"once", "push_macro", "pop_macro", "poison", "system_header",
                 "dependency", "message", "warning", "error", "diagnostic",
                 "deprecated", "final", "restrict_expansion"}))
      return;
    const bool ExpandsMacros = IsAbout({"pack", "unroll", "loop", "omp"});
    std::string Text;
    for (const std::string &Word : Words)
      append(Word, ExpandsMacros ? MaxExpansionDepth : 0, Text);
    Stream.Pragmas[Stream.All.size()].push_back(StringRef(Text).trim().str());
  }

  void append(StringRef Word, unsigned Depth, std::string &Text) const {
    const MacroInfo *Macro =
        Depth ? PP.getMacroInfo(PP.getIdentifierInfo(Word)) : nullptr;
    if (!Macro || Macro->isFunctionLike()) {
      Text.append(" ").append(Word);
      return;
    }
    for (const clang::Token &Tok : Macro->tokens())
      append(PP.getSpelling(Tok), Depth - 1, Text);
  }

  static constexpr unsigned MaxExpansionDepth = 8;

  Tokens &Stream;
  Preprocessor &PP;
  StringRef LastPragma;
};

Tokens::Tokens(Preprocessor &PP)
    : PP(PP), SM(PP.getSourceManager()), Defined(PP) {
  auto Callbacks = std::make_unique<Listener>(*this);
  PP.setTokenWatcher(
      [Self = Callbacks.get()](const clang::Token &Tok) { Self->see(Tok); });
  PP.addPPCallbacks(std::move(Callbacks));
}

static bool hasDirective(StringRef Gap) {
  return Gap.contains('#') || Gap.contains("%:") || Gap.contains("?\?=");
}

static bool isSpaced(tok::TokenKind Left, tok::TokenKind Right) {
  return !llvm::is_contained({tok::l_paren, tok::l_square, tok::arrow}, Left) &&
         !llvm::is_contained(
             {tok::r_paren, tok::r_square, tok::semi, tok::comma}, Right);
}

Span Tokens::measure(unsigned Index) const {
  const CharSourceRange Range = SM.getExpansionRange(All[Index].Loc);
  const auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
  if (All[Index].Kind == tok::annot_embed) {
    const StringRef Text = textOf(File);
    return {File, static_cast<unsigned>(Text.take_front(Begin).rfind('\n') + 1),
            endOfDirective(Text, Begin)};
  }
  return {File, Begin,
          SM.getFileOffset(Range.getEnd()) +
              Lexer::MeasureTokenLength(Range.getEnd(), SM, PP.getLangOpts())};
}

void Tokens::finish() {
  llvm::sort(Counters);
  IsUsers.resize(size());
  for (unsigned I = 0; I < size(); ++I) {
    Span Own = measure(I);
    if (I > 0) {
      const Span Last = Spans.back();
      if (Last.File != Own.File ||
          hasDirective(textOf(Own.File).slice(Last.End, Own.Begin)))
        Breaks.push_back(I);
      else
        Own.End = std::max(Own.End, Last.End);
      if (isSpaced(All[I - 1].Kind, All[I].Kind))
        Expanded += ' ';
    }
    Spans.push_back(Own);
    Starts.push_back(Expanded.size());
    Expanded += All[I].Text;
  }
}

std::optional<unsigned> Tokens::indexOf(SourceLocation Loc) const {
  const auto Found = Loc.isValid() ? Indices.find(Loc) : Indices.end();
  return Found == Indices.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<TokenRange> Tokens::rangeOf(SourceRange Range) const {
  const auto First = indexOf(Range.getBegin());
  const auto Last = indexOf(Range.getEnd());
  if (!First || !Last || *First > *Last)
    return std::nullopt;
  return TokenRange{*First, *Last + 1};
}

ArrayRef<std::string> Tokens::pragmasBefore(unsigned Index) const {
  const auto Found = Pragmas.find(Index);
  return Found == Pragmas.end() ? ArrayRef<std::string>()
                                : ArrayRef(Found->second);
}

static bool isUsersText(const SourceManager &SM, SourceLocation Loc) {
  // A token that the preprocessor made belongs to the macro that asked for it.
  while (Loc.isMacroID() && SM.isWrittenInScratchSpace(SM.getSpellingLoc(Loc)))
    Loc = SM.isMacroArgExpansion(Loc)
              ? SM.getImmediateSpellingLoc(Loc)
              : SM.getImmediateExpansionRange(Loc).getBegin();
  const SourceLocation Spelling = SM.getSpellingLoc(Loc);
  return !SM.isInSystemHeader(Spelling) && !SM.isWrittenInBuiltinFile(Spelling);
}

bool Tokens::isUsers(unsigned Index) const {
  if (!IsUsers[Index])
    IsUsers[Index] = isUsersText(SM, All[Index].Loc);
  return *IsUsers[Index];
}

std::vector<unsigned> Tokens::argumentKey(unsigned Index) const {
  std::vector<unsigned> Key;
  bool IsCopied = false;
  SourceLocation Loc = All[Index].Loc;
  for (SourceLocation Parameter;
       Loc.isMacroID() && SM.isMacroArgExpansion(Loc, &Parameter);
       Loc = SM.getImmediateSpellingLoc(Loc)) {
    if (isUsersText(SM, Parameter))
      Key.push_back(SM.getSpellingLoc(Parameter).getRawEncoding());
    else
      IsCopied = true;
  }
  Key.push_back(Loc.getRawEncoding());
  return IsCopied ? Key : std::vector<unsigned>();
}

SmallVector<Span, 1> Tokens::runsOf(TokenRange Range) const {
  SmallVector<Span, 1> Runs;
  auto Break = llvm::upper_bound(Breaks, Range.Begin);
  while (Range.Begin < Range.End) {
    const unsigned End =
        Break == Breaks.end() ? Range.End : std::min(*Break++, Range.End);
    Runs.push_back(Spans[Range.Begin]);
    Runs.back().End = Spans[End - 1].End;
    Range.Begin = End;
  }
  return Runs;
}

TokenRange Tokens::widened(TokenRange Range) const {
  // A macro can take its arguments from beyond its own end, so calls are told
  // apart by where they start.
  const auto InOneCall = [&](unsigned A, unsigned B) {
    return All[A].Loc.isMacroID() && All[B].Loc.isMacroID() &&
           Spans[A].File == Spans[B].File && Spans[A].Begin == Spans[B].Begin;
  };
  while (Range.Begin > 0 && Range.Begin < size() &&
         InOneCall(Range.Begin - 1, Range.Begin))
    --Range.Begin;
  while (Range.End > 0 && Range.End < size() &&
         InOneCall(Range.End - 1, Range.End))
    ++Range.End;
  return Range;
}

unsigned Tokens::offsetOf(unsigned Index) const {
  return SM.getFileOffset(SM.getFileLoc(All[Index].Loc));
}

Location Tokens::locate(unsigned Index) const {
  return locate(Spans[Index].File, offsetOf(Index));
}

Location Tokens::locate(FileID File, unsigned Offset) const {
  const Span At = originalOf({File, Offset, Offset});
  return {pathOf(At.File).str(), SM.getLineNumber(At.File, At.Begin),
          SM.getColumnNumber(At.File, At.Begin)};
}

void Tokens::addCopy(Span Bytes, FileID Origin, unsigned Offset) {
  Copies[{Bytes.File, Bytes.End}] = {
      Bytes.Begin, {Origin, Offset, Offset + Bytes.End - Bytes.Begin}};
}

Span Tokens::originalOf(Span Bytes) const {
  const auto Copy = Copies.lower_bound({Bytes.File, Bytes.End});
  if (Copy == Copies.end() || Copy->first.first != Bytes.File ||
      Bytes.Begin < Copy->second.first)
    return Bytes;
  const auto &[Start, Original] = Copy->second;
  return {Original.File, Original.Begin + Bytes.Begin - Start,
          Original.Begin + Bytes.End - Start};
}

unsigned Tokens::countersIn(Span Bytes) const {
  return llvm::lower_bound(Counters, std::pair(Bytes.File, Bytes.End)) -
         llvm::lower_bound(Counters, std::pair(Bytes.File, Bytes.Begin));
}

StringRef Tokens::expandedText(TokenRange Range) const {
  if (Range.Begin >= Range.End)
    return {};
  return StringRef(Expanded).slice(Starts[Range.Begin],
                                   Starts[Range.End - 1] +
                                       All[Range.End - 1].Text.size());
}

std::string Tokens::expanded(TokenRange Range) const {
  return expandedText(Range).str();
}

std::string Tokens::asWritten(TokenRange Range, size_t Most) const {
  const CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(All[Range.Begin].Loc,
                                     All[Range.End - 1].Loc),
      SM, PP.getLangOpts());
  if (InFile.isInvalid())
    return expandedText(Range).take_front(std::max(Most, Most + 1)).str();
  auto [File, LastEnd] = SM.getDecomposedLoc(InFile.getBegin());
  std::string Text;
  for (const Spelled &Tok :
       spelled({File, LastEnd, SM.getFileOffset(InFile.getEnd())})) {
    if (Text.size() > Most)
      break;
    if (Tok.Offset > LastEnd)
      Text += ' ';
    // Only a token that a backslash continues has a line end in it.
    llvm::copy_if(Tok.Text, std::back_inserter(Text),
                  [](char C) { return C != '\n' && C != '\r'; });
    LastEnd = Tok.Offset + Tok.Text.size();
  }
  return Text;
}

ArrayRef<Tokens::Spelled> Tokens::spelled(Span Bytes) const {
  const auto [Entry, IsNew] = SpelledTokens.try_emplace(Bytes.File);
  std::vector<Spelled> &Words = Entry->second;
  if (IsNew) {
    const StringRef Text = textOf(Bytes.File);
    Lexer Raw(Bytes.File, SM.getBufferOrFake(Bytes.File), SM, PP.getLangOpts());
    for (clang::Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
      const unsigned Offset = SM.getFileOffset(Tok.getLocation());
      Words.push_back({Offset, Text.substr(Offset, Tok.getLength())});
    }
  }
  const auto At = [&](unsigned Offset) {
    return std::ranges::lower_bound(Words, Offset, {}, &Spelled::Offset) -
           Words.begin();
  };
  return ArrayRef(Words)
      .take_front(At(std::max(Bytes.Begin, Bytes.End)))
      .drop_front(At(Bytes.Begin));
}

StringRef Tokens::textOf(FileID File) const { return SM.getBufferData(File); }

StringRef Tokens::pathOf(FileID File) const {
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? SM.getFileManager().getCanonicalName(*Entry) : "";
}

} // namespace fep
