#include "mutate/BorrowedCode.h"

#include "mutate/standalone/StandAlone.h"
#include "support/Words.h"
#include "clang/Lex/Preprocessor.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {

static Span spanAt(const SourceManager &SM, SourceLocation Loc) {
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  return {File, Offset, Offset};
}

BorrowedCode::BorrowedCode(const Choice &Wanted, const Tokens &Stream,
                           const Rewriter &Spelling, const Origins &Sources,
                           MutantCandidates &Offers, MeasuredFiles &Files,
                           Unit &Out)
    : Wanted(Wanted), Stream(Stream), Spelling(Spelling), Sources(Sources),
      Offers(Offers), Files(Files), Out(Out) {
  // With a list of operators that is not empty, `Components` gives every
  // statement a probe.
  OfHosts.Operators = {"any"};
  if (!Wanted.Measured)
    return;
  const SourceManager &SM = Stream.sources();
  for (const auto &[Definition, Where] : Stream.macros().uses())
    if (Sources.isMeasured(spanAt(SM, Where.getBegin())) &&
        isBorrowable(*Definition)) {
      OfLibrary.insert(Definition);
      const Span Name = spanAt(SM, Definition->Info->getDefinitionLoc());
      Out.MacrosOfLibrary.insert(Stream.locate(Name.File, Name.Begin));
    }
  for (const auto &[Definition, Where] : Stream.macros().uses())
    if (isBorrowable(*Definition))
      Calls.insert(Where.getBegin());
}

/// Whether the macro can be borrowed code. One that is only a constant, such as
/// an error code, is not measured by itself.
bool BorrowedCode::isBorrowable(const Macro &Definition) const {
  return (Definition.Info->isFunctionLike() ||
          llvm::any_of(
              Definition.Info->tokens(),
              [](const clang::Token &Each) { return Each.is(tok::semi); })) &&
         !OfLibrary.contains(&Definition) &&
         Sources.isMeasured(
             spanAt(Stream.sources(), Definition.Info->getDefinitionLoc()));
}

bool BorrowedCode::mayBeIn(TokenRange Body) const {
  const SourceManager &SM = Stream.sources();
  return llvm::any_of(Stream.runsOf(Body), [&](Span Run) {
    const auto Call = Calls.lower_bound(SM.getComposedLoc(Run.File, Run.Begin));
    return (Call != Calls.end() &&
            *Call < SM.getComposedLoc(Run.File, Run.End)) ||
           Sources.isWovenInto(Run);
  });
}

StringRef BorrowedCode::textOf(Span Bytes) const {
  return Stream.textOf(Bytes.File).slice(Bytes.Begin, Bytes.End);
}

static bool isParameter(const Macro *Definition, StringRef Word) {
  return Definition && (Word == "__VA_ARGS__" ||
                        llvm::any_of(Definition->Info->params(),
                                     [&](const IdentifierInfo *Name) {
                                       return Name->getName() == Word;
                                     }));
}

std::optional<BorrowedCode::Found>
BorrowedCode::find(const Function &Host, TokenRange Shown,
                   ArrayRef<TokenEdit> Edits) const {
  if (Stream[Shown.Begin].Loc.isFileID() &&
      !Sources.isWovenInto(Stream.spanOf(Shown.Begin)))
    return std::nullopt;
  for (Rewrite &Each : Spelling.rewrites(Shown, Edits)) {
    const Macro *Within = Each.Within;
    if (Within &&
        (!isBorrowable(*Within) || isParameter(Within, textOf(Each.Shown))))
      continue;
    const unsigned Copies = Spelling.copiesOf(Each.Shown);
    std::optional<Rewrite> Own = Sources.inMeasuredFile(std::move(Each));
    if (!Own)
      continue;
    Span Whole = {Own->Shown.File, 0,
                  static_cast<unsigned>(Stream.textOf(Own->Shown.File).size())};
    if (Within) {
      Whole.Begin = Stream
                        .originalOf(spanAt(Stream.sources(),
                                           Within->Info->getDefinitionLoc()))
                        .Begin;
      Whole.End = endOfDirective(Stream.textOf(Whole.File), Whole.Begin);
    }
    return Found{std::move(*Own), Copies,
                 Within ? Within->Name : Host.Declaration->getName(), Whole};
  }
  return std::nullopt;
}

/// Whether the change uses only names that the borrowed text has. A change that
/// brings in one of the host's names is no mutant of the borrowed text.
bool BorrowedCode::namesOnlyItsOwn(const Found &At) const {
  bool IsOwn = true;
  const Preprocessor &PP = Stream.preprocessor();
  for (const TextEdit &Edit : At.Change.Edits)
    forEachWord(Edit.Text, [&](StringRef Word) {
      if (llvm::isDigit(Word.front()) || Word.starts_with("__") ||
          PP.getIdentifierInfo(Word)->isKeyword(PP.getLangOpts()))
        return;
      bool Occurs = false;
      forEachWord(textOf(At.Whole),
                  [&](StringRef Other) { Occurs |= Other == Word; });
      IsOwn &= Occurs && !isParameter(At.Change.Within, Word);
    });
  return IsOwn;
}

static std::string bare(StringRef Text) { return squeezed(onOneLine(Text)); }

/// Identical statements are told apart by their order, and by the text around
/// them. Fills in \p Place for the statement \p Text at \p Offset of \p Whole,
/// and returns how many identical ones come before it.
static unsigned placeAmongEquals(StringRef Whole, StringRef Text, size_t Offset,
                                 Whereabouts &Place) {
  const auto Around = [&](size_t At) {
    constexpr size_t Near = 24, Far = 400;
    const std::string Before = bare(Whole.take_front(At).take_back(Far)),
                      After = bare(Whole.substr(At + Text.size(), Far));
    return std::pair<uint16_t, uint16_t>(
        keyDigest({StringRef(Before).take_back(Near)}),
        keyDigest({StringRef(After).take_front(Near)}));
  };
  std::tie(Place.Before, Place.After) = Around(Offset);
  unsigned Rank = 0, Alike = 0;
  for (size_t At = Whole.find(Text); At != StringRef::npos;
       At = Whole.find(Text, At + 1)) {
    ++Place.Members;
    Rank += At < Offset;
    Alike += Around(At) == std::pair(Place.Before, Place.After);
  }
  if (Alike == 1)
    Place.Unique = Whereabouts::Distinction::ByNeighbours;
  return Rank;
}

unsigned BorrowedCode::addStatement(const Found &At, unsigned Probe) {
  const Span Bytes = At.Change.Shown;
  std::vector<Component> &Known = Out.Components[ComponentKind::Statement];
  const auto [Entry, IsNew] = Statements.try_emplace(
      {Bytes.File, Bytes.Begin, Bytes.End}, Known.size());
  const std::string Name = At.Name.str();
  if (IsNew) {
    Component &New =
        Known.emplace_back(Component{{},
                                     {},
                                     Stream.locate(Bytes.File, Bytes.Begin),
                                     Name,
                                     abridged(onOneLine(textOf(Bytes)))});
    const unsigned Rank =
        placeAmongEquals(textOf(At.Whole), textOf(Bytes),
                         Bytes.Begin - At.Whole.Begin, New.Place);
    New.Key = idDigest({Name, bare(textOf(Bytes)), std::to_string(Rank)});
    New.Place = New.Place.with(Name + bare(textOf(Bytes)));
    StatementOffsets[Entry->second] = Bytes.Begin;
    Files.addFile(Bytes.File);
  }
  Out.Witnesses[ComponentKind::Statement].push_back({Probe, Entry->second});
  if (const Macro *Within = At.Change.Within) {
    std::vector<Component> &Macros = Out.Components[ComponentKind::Function];
    if (Functions.try_emplace(Within, Macros.size()).second)
      Macros.push_back({{},
                        idDigest({Name}),
                        Stream.locate(At.Whole.File, At.Whole.Begin),
                        Name,
                        Name});
    Out.Witnesses[ComponentKind::Function].push_back(
        {Probe, Functions[Within]});
  }
  return Entry->second;
}

/// An expression that a macro expands to counts as a statement of that macro.
std::vector<std::optional<unsigned>>
BorrowedCode::addStatements(const FunctionSchema &Host) {
  std::vector<std::optional<unsigned>> Owners(Host.F->Nodes.size());
  std::map<std::optional<unsigned>, unsigned> Published;
  const std::vector<Component> &Known =
      Out.Components[ComponentKind::Statement];
  for (const Node &N : Host.F->Nodes) {
    std::optional<unsigned> &Owner = Owners[N.Index];
    if (N.Parent)
      Owner = Owners[N.Parent->Index];
    const bool IsStatement = Host.Parts.isStatement(N);
    const std::optional<Found> At = IsStatement || N.isExpression()
                                        ? find(*Host.F, N.Range, {})
                                        : std::nullopt;
    if (!At || (!IsStatement && Owner && Known[*Owner].Function == At->Name))
      continue;
    Owner = addStatement(*At, Host.Parts.anchor(N));
    if (IsStatement)
      Published[Host.Parts.statement(N)] = *Owner;
  }
  for (const Node &N : Host.F->Nodes)
    if (const auto Own = Published.find(Host.Parts.owner(N));
        !N.isExpression() && Own != Published.end())
      Owners[N.Index] = Own->second;
  return Owners;
}

void BorrowedCode::gather(size_t Number) {
  const Function &Host = *Hosts[Number]->F;
  const std::vector<std::optional<unsigned>> Owners =
      addStatements(*Hosts[Number]);
  const Kinds Sorts(Host, Stream, Spelling);
  const auto Add = [&](Mutation &&M) {
    Change &First = M.Changes.front();
    std::vector<TokenEdit> Edits = First.Edits;
    sortEdits(Edits);
    std::optional<Found> At = find(Host, First.Shown, Edits);
    if (!At)
      return true;
    std::string Key =
        fmt::format("{} {} {}", At->Change.Shown.File.getHashValue(),
                    At->Change.Shown.Begin, name(M.Op).str());
    for (const TextEdit &Edit : At->Change.Edits)
      Key += fmt::format("\n{} {} {}", Edit.Offset, Edit.Length, Edit.Text);
    const auto [Entry, IsNew] = ByChange.try_emplace(Key, All.size());
    if (IsNew)
      All.push_back({std::move(*At), M.Op, Sorts.of(First),
                     Sorts.exclusionOf(First, Wanted),
                     Owners[First.At->Index]});
    All[Entry->second].Copies.emplace_back(Number, std::move(M));
    return true;
  };
  mutate(Host, Stream, Wanted.Operators, /*Globals=*/{}, Wanted.Seed,
         {Add, [](unsigned, const std::string &) {}});
}

SiteFacts BorrowedCode::factsOf(const Candidate &Each) {
  const Span Bytes = Each.At.Change.Shown;
  SiteFacts Site =
      Offers.factsAt(Each.Copies.front().second.Changes.front().Shown,
                     Each.At.Name, Stream.locate(Bytes.File, Bytes.Begin));
  Site.Original = abridged(onOneLine(textOf(Bytes)));
  Site.Key = Each.At.Name;
  unsigned Start = Each.At.Whole.Begin;
  if (const Component *Owner =
          Each.Owner ? &Out.Components[ComponentKind::Statement][*Each.Owner]
                     : nullptr;
      Owner && Owner->Function == Each.At.Name) {
    Site.Owner = Each.Owner;
    Site.Key = Owner->Key;
    Site.Place = Owner->Place;
    Start = StatementOffsets.at(*Each.Owner);
  }
  const std::string Distance =
      fmt::format("{}{}", Start <= Bytes.Begin ? '+' : '-',
                  bare(textOf({Bytes.File, std::min(Start, Bytes.Begin),
                               std::max(Start, Bytes.Begin)}))
                      .size());
  Site.Key += Distance;
  Site.Place = Site.Place.with(Distance);
  return Site;
}

void BorrowedCode::offerAll() {
  std::map<std::pair<StringRef, FileID>, std::vector<size_t>> ByName;
  for (const auto &[Index, Each] : llvm::enumerate(All)) {
    size_t Changes = 0;
    for (const Mutation &M : llvm::make_second_range(Each.Copies))
      Changes += M.Changes.size();
    if (Changes == Each.At.Copies && namesOnlyItsOwn(Each.At))
      ByName[{Each.At.Name, Each.At.Whole.File}].push_back(Index);
  }
  for (auto &[Name, Indices] : ByName) {
    Definitions.push_back(
        Offers.begin(Name.first.str(), Stream.pathOf(Name.second).str()));
    for (size_t &Index : Indices) {
      const Candidate &Each = All[Index];
      std::string Change =
          Each.Copies.front().second.Changes.front().At->isExpression()
              ? bare(textOf(Each.At.Change.Shown))
              : "";
      for (const TextEdit &Edit : Each.At.Change.Edits)
        Change += " " + bare(Edit.Text);
      Offers.offer(Index, Each.Op, Change, factsOf(Each), Each.Excluded);
    }
    Offers.end();
  }
}

void BorrowedCode::noteExpansions() {
  if (Calls.empty())
    return;
  for (const SourceLocation Loc : llvm::make_first_range(Spelling.expansions()))
    if (const Macro *Within = Stream.macros().definedAround(Loc);
        Within && isBorrowable(*Within)) {
      const Span Bytes = spanAt(Stream.sources(), Loc);
      const Location Where = Stream.locate(Bytes.File, Bytes.Begin);
      Out.Expanded[Where.File].emplace(Where.Line, Where.Column);
    }
}

void BorrowedCode::choose() {
  Out.FirstMacro = Out.Components[ComponentKind::Function].size();
  Out.FirstBorrowedStatement = Out.Components[ComponentKind::Statement].size();
  for (size_t Host = 0; Host < Hosts.size(); ++Host)
    gather(Host);
  std::ranges::stable_sort(Out.Witnesses[ComponentKind::Function], {},
                           &Witness::Probe);
  offerAll();
  noteExpansions();
}

/// Joins the copies that lie within one expression, since they must be compiled
/// as one alternative. Other copies stay apart, so that the runtime can
/// evaluate each from its table.
static std::vector<std::pair<size_t, Mutation>>
joinedByExpression(ArrayRef<std::pair<size_t, Mutation>> Copies) {
  std::vector<std::pair<size_t, Mutation>> Joined;
  std::map<const Node *, size_t> Places;
  for (const auto &[Host, M] : Copies) {
    const Node *Top = M.Changes.front().At;
    while (Top->isExpression() && Top->Parent->isExpression())
      Top = Top->Parent;
    if (const auto [Entry, IsNew] = Places.try_emplace(Top, Joined.size());
        IsNew)
      Joined.emplace_back(Host, M);
    else
      llvm::append_range(Joined[Entry->second].second.Changes, M.Changes);
  }
  return Joined;
}

void BorrowedCode::place(const Candidate &Each, Mutant New,
                         std::deque<Placement> &Places) {
  New.Kind = Each.Kind;
  const auto Copies = joinedByExpression(Each.Copies);
  if (!llvm::all_of(Copies, [&](const auto &Copy) {
        return Places[Copy.first].surelyFits(Copy.second);
      }))
    return Offers.refuse(New);
  for (const auto &[Host, M] : Copies) {
    Places[Host].add(M, Out.Mutants.size());
    New.MistypesArgument |= llvm::any_of(
        M.Changes, [](const Change &C) { return C.Types.MistypesArgument; });
  }
  const Rewrite &Own = Each.At.Change;

  New.Edits = Own.Edits;
  New.Patches = {{New.Where.File, 0, 0, Own.Edits}};
  takeWording(New, Own, Stream);
  if (Own.Within)
    New.Written = {Own.Within->Name.str(), New.Where, Own.Edits};
  Files.addFile(Own.Shown.File);
  Out.Mutants.push_back(std::move(New));
}

void BorrowedCode::place(Tables &Built, unsigned &ProbeCount) {
  std::deque<Placement> Places;
  for (FunctionSchema *Host : Hosts)
    Places.emplace_back(*Host, Stream);
  for (const size_t Definition : Definitions)
    Offers.placeEach(
        Definition, [&](const MutantCandidates::Offer &What, MutantName Given) {
          const Candidate &Each = All[std::get<size_t>(What)];
          place(Each,
                factsOf(Each).describe(
                    std::move(Given), name(Each.Op),
                    Each.Copies.front().second.Changes.front().Replacement),
                Places);
        });
  for (Placement &Each : Places)
    Each.finish(Built, Out, ProbeCount);
}

} // namespace fep
