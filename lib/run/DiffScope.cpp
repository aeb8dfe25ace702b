#include "run/DiffScope.h"

#include "change/Reach.h"
#include "store/Narrowing.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

using RangesByFile = std::map<std::string, std::vector<LineRange>>;

static bool isOfCommit(const Results &Run, const std::string &Commit) {
  return Run.From.Commit == Commit && !Run.From.HasEdits;
}

/// A whole run of \p Commit, or else the last whole run, or null.
static std::unique_ptr<StoreReader> wholeRunFor(const MeasureRequest &Request,
                                                const std::string &Commit) {
  std::unique_ptr<StoreReader> Best;
  for (const std::string &Store :
       Request.Base ? std::vector{*Request.Base} : Request.stores())
    for (const std::string &Path : {wholeFile(Store), Store}) {
      auto Run = llvm::expectedToOptional(StoreReader::open(Path));
      if (!Run)
        continue;
      const Results &Then = (*Run)->results();
      if (!Then.settlesEveryFate() || Then.isImported() ||
          Then.From.isNarrowerThan(Request.From.narrowingArguments()))
        continue;
      if (isOfCommit(Then, Commit))
        return withoutPerturbations(std::move(*Run));
      if (!Best)
        Best = withoutPerturbations(std::move(*Run));
    }
  return Best;
}

/// Whether \p Change touches the lines \p First to \p Last. An empty range, as
/// of a deletion, lies between two lines, and touches only code that has both.
static bool overlaps(LineRange Change, unsigned First, unsigned Last) {
  return Change.First <= Last && First <= Change.Last;
}

/// Git and the compiler may reach one file by different links.
static std::string realName(const std::string &Path) {
  std::error_code NoFile;
  return std::filesystem::proximate(Path, NoFile);
}

/// The text of a file, or "" if it is unreadable or too large to be source
/// code.
static std::string codeIn(const std::string &Path) {
  constexpr uintmax_t MostBytes = 32 << 20;
  std::error_code NoFile;
  return std::filesystem::file_size(Path, NoFile) > MostBytes
             ? ""
             : llvm::expectedToOptional(readFile(Path)).value_or("");
}

static llvm::Expected<std::vector<LineRange>>
changedLines(const std::string &Commit, const std::string &Path) {
  llvm::Expected<std::vector<Hunk>> Hunks = hunksOf(Commit, Path);
  if (!Hunks)
    return Hunks.takeError();
  llvm::Expected<std::string> Before = textAt(Commit, Path);
  if (!Before)
    return Before.takeError();
  std::vector<LineRange> Lines = switchedLines(*Before, codeIn(Path), *Hunks);
  for (const Hunk &Each : *Hunks)
    Lines.push_back(Each.New);
  return Lines;
}

static bool touchesDirective(const std::string &Path,
                             llvm::ArrayRef<LineRange> Ranges) {
  const std::string Text = codeIn(Path);
  bool GoesOn = false;
  unsigned Number = 0;
  return llvm::any_of(llvm::split(Text, '\n'), [&](llvm::StringRef Line) {
    ++Number;
    Line = Line.trim();
    const bool Defines = GoesOn || (Line.consume_front("#") &&
                                    Line.ltrim().starts_with("define"));
    GoesOn = Defines && Line.ends_with("\\");
    return Defines && llvm::any_of(Ranges, [&](LineRange Each) {
             return overlaps(Each, Number, Number + GoesOn);
           });
  });
}

llvm::Expected<DiffScope> DiffScope::of(const MeasureRequest &Request) {
  std::string Commit;
  std::set<std::string> Paths;
  if (llvm::Error Problem = commitNamed(Request.Diff).moveInto(Commit))
    return Problem;
  if (llvm::Error Problem = changedSince(Commit).moveInto(Paths))
    return Problem;

  DiffScope Scope(Request);
  for (const std::string &Path : Paths)
    if (llvm::Error Problem =
            changedLines(Commit, Path).moveInto(Scope.Changed[Path]))
      return Problem;
  if (llvm::Error Problem = untrackedFiles().moveInto(Paths))
    return Problem;
  for (const std::string &Path : Paths)
    Scope.Changed[Path] = {{1, UINT32_MAX - 1}};
  for (const auto &[Path, Ranges] : Scope.Changed)
    Scope.ReachesFar |=
        Path.starts_with("../") || touchesDirective(Path, Ranges);
  if (Request.Base != "")
    Scope.Earlier = wholeRunFor(Request, Commit);
  Scope.IsEarlierOfBase =
      Scope.Earlier && Scope.Earlier->results().From.Commit == Commit;
  return Scope;
}

bool DiffScope::knowsKillers() const {
  return Request.AcceptedIn || Request.Base == "" || Changed.empty() ||
         (IsEarlierOfBase && !Earlier->results().From.HasEdits);
}

/// A file pattern that matches \p Path. Commas, at which the list would be
/// split, and special characters become `?`.
static std::string patternOf(llvm::StringRef Path) {
  std::string Pattern = "./";
  for (const char Byte : Path)
    Pattern += llvm::StringRef("*[\\,").contains(Byte) ? '?' : Byte;
  return Pattern;
}

std::optional<std::string> linesOption(const RangesByFile &Ranges) {
  // The value must fit into an environment variable.
  constexpr size_t MostBytes = 60'000;
  // Start with an entry that matches nothing, so that the list is not empty
  // even if no line has changed.
  std::string List = "./.git:1";
  for (const auto &[Path, Own] : Ranges)
    for (const auto [First, Last] : Own)
      List += fmt::format(",{}:{}-{}", patternOf(Path), First, Last);
  return List.size() <= MostBytes ? std::optional(List) : std::nullopt;
}

std::optional<std::string> DiffScope::lines() const {
  if (Earlier || Request.AcceptedIn || ReachesFar)
    return std::nullopt;
  // A changed line may be any line of a long statement, so widen the ranges.
  constexpr unsigned Margin = 25;
  RangesByFile Wider = Changed;
  for (std::vector<LineRange> &Ranges : llvm::make_second_range(Wider))
    for (LineRange &Each : Ranges)
      Each = {std::max(Each.First, Margin + 1) - Margin,
              std::min(Each.Last, UINT32_MAX - Margin) + Margin};
  return linesOption(Wider);
}

llvm::BitVector DiffScope::changedIn(const Assembly &Whole) const {
  const Program &Subject = Whole.Subject;
  RangesByFile Own;
  std::map<std::string, std::vector<Piece>> Pieces;
  const auto RangesOf =
      [&](const std::string &File) -> std::vector<LineRange> & {
    const auto [Entry, IsNew] = Own.try_emplace(File);
    if (IsNew)
      for (const std::string &Name : {File, realName(File)})
        if (const auto Found = Changed.find(Name); Found != Changed.end())
          Entry->second = Found->second;
    return Entry->second;
  };
  const auto Touches = [&](const std::string &File, unsigned First,
                           unsigned Last) {
    return llvm::any_of(RangesOf(File), [&](LineRange Each) {
      return overlaps(Each, First, Last);
    });
  };
  std::vector<LineSpan> Expansions;
  for (const auto &[Definition, Uses] : Whole.UsesOfMacros)
    if (Touches(Definition.File, Definition.First, Definition.Last))
      llvm::append_range(Expansions, Uses);
  for (const LineSpan &Use : Expansions)
    RangesOf(Use.File).push_back({Use.First, Use.Last});

  llvm::BitVector HasChanged;
  for (const Component &Statement : Subject.statements()) {
    const Location &Start = Statement.Where;
    const SourceFile *File = Subject.file(Start.File);
    if (File && !RangesOf(Start.File).empty() && Pieces[Start.File].empty())
      Pieces[Start.File] = lexPieces(File->Text);
    HasChanged.push_back(
        Touches(Start.File, Start.Line,
                lastLineOfCodeAt(Pieces[Start.File], Start.Line)));
  }
  llvm::BitVector IsChanged;
  for (const Mutant &M : Subject.Mutants)
    IsChanged.push_back(Touches(M.Where.File, M.Where.Line, M.Where.Line) ||
                        (M.Owner && HasChanged[*M.Owner]));
  return IsChanged;
}

llvm::Expected<llvm::BitVector>
DiffScope::suspectsIn(const Program &Subject) const {
  llvm::BitVector Suspects = Request.AcceptedIn
                                 ? Request.AcceptedIn(Subject).flip()
                                 : llvm::BitVector(Subject.Mutants.size());
  if (!Earlier)
    return Suspects;
  const Program &Then = Earlier->results().Subject;
  llvm::BitVector WasKilled(Then.Mutants.size());
  if (llvm::Error Problem =
          Earlier->forEachRow([&](size_t, llvm::ArrayRef<Verdict> Row) {
            for (const auto [Index, Cell] : llvm::enumerate(Row))
              if (isKill(Cell))
                WasKilled.set(Index);
          }))
    return Problem;
  // Where identical statements cannot be told apart, all of them are suspects.
  std::set<uint32_t> Doubtful;
  const std::vector<Recognition> Known =
      recognize(Then.identities(), Subject.identities());
  // A mutant may be new though none of its lines is, as after a change of
  // flags.
  llvm::BitVector IsNew(Subject.Mutants.size(), IsEarlierOfBase);
  for (const Recognition &Today : Known)
    if (Today.Found)
      IsNew.reset(*Today.Found);
  Suspects |= IsNew;
  // A mutant that was proven equivalent is no suspect. No baseline lists it,
  // but it had no killer to lose.
  for (const Twin &Each : Earlier->results().Compared.Twins)
    if (const std::optional<size_t> Today = Known[Each.Mutant].Found;
        Today && !Each.Of)
      Suspects.reset(*Today);
  for (const auto &[Index, Today] : llvm::enumerate(Known))
    if (WasKilled[Index] && Today.Found)
      Suspects.set(*Today.Found);
    else if (WasKilled[Index] && Then.Mutants[Index].Place.isKnown())
      Doubtful.insert(Then.Mutants[Index].Place.Family);
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (Doubtful.contains(M.Place.Family))
      Suspects.set(Index);
  return Suspects;
}

} // namespace fep
