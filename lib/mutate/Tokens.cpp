#include "mutate/Tokens.h"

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

/// Hears of what the token stream does not show.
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
      Stream.Counters.push_back(Stream.SM.getExpansionLoc(Name.getLocation()));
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

  /// Some pragmas hand their own tokens to the parser.
  bool isOfPragma(const clang::Token &Tok) const {
    if (LastPragma.empty() || Tok.getLocation().isInvalid())
      return Tok.getLocation().isInvalid();
    // It may come from a macro that the pragma names.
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
    // The preprocessor has done all that these ask.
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

Tokens::Tokens(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {
  auto Callbacks = std::make_unique<Listener>(*this);
  PP.setTokenWatcher(
      [Self = Callbacks.get()](const clang::Token &Tok) { Self->see(Tok); });
  PP.addPPCallbacks(std::move(Callbacks));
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

bool Tokens::isInMainFile(unsigned Index) const {
  return SM.isWrittenInMainFile(SM.getExpansionLoc(All[Index].Loc));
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
  return isUsersText(SM, All[Index].Loc);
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

Span Tokens::spanOf(unsigned Index) const {
  const CharSourceRange Range = SM.getExpansionRange(All[Index].Loc);
  return {SM.getFileOffset(Range.getBegin()),
          SM.getFileOffset(Range.getEnd()) +
              Lexer::MeasureTokenLength(Range.getEnd(), SM, PP.getLangOpts())};
}

TokenRange Tokens::widened(TokenRange Range) const {
  // A macro can take its arguments from beyond its own end, so calls are told
  // apart by where they start.
  const auto InOneCall = [&](unsigned A, unsigned B) {
    return All[A].Loc.isMacroID() && All[B].Loc.isMacroID() &&
           SM.getExpansionLoc(All[A].Loc) == SM.getExpansionLoc(All[B].Loc);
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
  const auto [File, Offset] =
      SM.getDecomposedLoc(SM.getFileLoc(All[Index].Loc));
  return {{}, SM.getLineNumber(File, Offset), SM.getColumnNumber(File, Offset)};
}

unsigned Tokens::countersIn(Span Bytes) const {
  return llvm::count_if(Counters, [&](SourceLocation Loc) {
    const unsigned Offset = SM.getFileOffset(Loc);
    return SM.isWrittenInMainFile(Loc) && Bytes.Begin <= Offset &&
           Offset < Bytes.End;
  });
}

std::string Tokens::expanded(TokenRange Range) const {
  std::string Text;
  for (unsigned I = Range.Begin; I < Range.End; ++I) {
    if (I > Range.Begin &&
        !llvm::is_contained({tok::l_paren, tok::l_square, tok::arrow},
                            All[I - 1].Kind) &&
        !llvm::is_contained(
            {tok::r_paren, tok::r_square, tok::semi, tok::comma}, All[I].Kind))
      Text += ' ';
    Text += All[I].Text;
  }
  return Text;
}

std::string Tokens::asWritten(TokenRange Range) const {
  const CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(All[Range.Begin].Loc,
                                     All[Range.End - 1].Loc),
      SM, PP.getLangOpts());
  if (InFile.isInvalid() || !SM.isWrittenInMainFile(InFile.getBegin()))
    return expanded(Range);
  std::string Text;
  unsigned LastEnd = SM.getFileOffset(InFile.getBegin());
  for (const Spelled &Tok :
       spelled({LastEnd, SM.getFileOffset(InFile.getEnd())})) {
    if (Tok.Offset > LastEnd)
      Text += ' ';
    Text += Tok.Text;
    LastEnd = Tok.Offset + Tok.Text.size();
  }
  // Only a token that a backslash continues has a line end in it.
  llvm::erase_if(Text, [](char C) { return C == '\n' || C == '\r'; });
  return Text;
}

ArrayRef<Tokens::Spelled> Tokens::spelled(Span Bytes) const {
  if (MainTokens.empty()) {
    const FileID Main = SM.getMainFileID();
    Lexer Raw(Main, SM.getBufferOrFake(Main), SM, PP.getLangOpts());
    for (clang::Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
      const unsigned Offset = SM.getFileOffset(Tok.getLocation());
      MainTokens.push_back(
          {Offset, mainText().substr(Offset, Tok.getLength())});
    }
  }
  const auto At = [&](unsigned Offset) {
    return std::ranges::lower_bound(MainTokens, Offset, {}, &Spelled::Offset) -
           MainTokens.begin();
  };
  return ArrayRef(MainTokens)
      .take_front(At(std::max(Bytes.Begin, Bytes.End)))
      .drop_front(At(Bytes.Begin));
}

StringRef Tokens::mainText() const {
  return SM.getBufferData(SM.getMainFileID());
}

} // namespace fep
