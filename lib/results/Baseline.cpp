#include "results/Baseline.h"

#include "model/Unit.h"
#include "results/Marks.h"
#include "results/Wording.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

static constexpr llvm::StringLiteral
    MutantsHeader = "# Accepted mutants",
    StatementsHeader = "# Accepted findings",
    HeaderAdvice = ", for version control. See 'fep check --help'.",
    NarrowingSign = "# Made with ", AliveWord = "alive";

static constexpr std::array WeakStatuses = {Status::Uncovered,
                                            Status::Unobserved, Status::Short};

/// An imported mutant may have an id of any form.
static std::string entryIdOf(const Mutant &M) {
  return isMarkId(M.Id) ? llvm::StringRef(M.Id).lower() : idDigest({M.Id});
}

llvm::Error Baseline::readLine(llvm::StringRef Line, FileLine At) {
  if (isConflictMarker(Line))
    return At.error("a merge conflict is not resolved",
                    "to accept the mutants of both sides, delete the lines "
                    "that start with <<<<<<<, ======= and >>>>>>>");
  if (Line.contains('\r'))
    return At.error("a line ends in a carriage return alone",
                    "save the file with LF or CRLF line ends");
  IsOfStatements |= Line.starts_with(StatementsHeader);
  HasHeader |= Line.starts_with(MutantsHeader);
  if (llvm::StringRef Option = Line; Option.consume_front(NarrowingSign))
    Narrowing.push_back(Option.str());
  if (Line.empty() || Line.starts_with("#"))
    return llvm::Error::success();

  const auto [Id, Rest] = llvm::getToken(Line);
  const auto [Word, Tail] = llvm::getToken(Rest);
  if (isMarkId(Id) && Word.equals_insensitive(AliveWord)) {
    const auto [Third, Text] = llvm::getToken(Tail);
    const std::optional<Whereabouts> Place = Whereabouts::parse(Third);
    Mutants.push_back({Id.lower(), Place.value_or(Whereabouts()),
                       (Place ? Text : Tail).trim().str()});
    return llvm::Error::success();
  }
  const auto *State = llvm::find_if(
      WeakStatuses, [&](Status S) { return Word.equals_insensitive(name(S)); });
  if (!isMarkId(Id) || State == WeakStatuses.end())
    return At.error(
        fmt::format("'{}' is no accepted mutant", clipped(Line, 40)),
        "a line starts with a mutant's id and the word alive; "
        "--update-baseline writes such a file");
  IsOfStatements = true;
  StatementEntry &Own =
      Statements
          .try_emplace(Id.lower(), StatementEntry{*State, Tail.trim().str()})
          .first->second;
  Own.State = std::min(Own.State, *State);
  return llvm::Error::success();
}

llvm::Expected<Baseline> Baseline::read(const std::string &Path) {
  Baseline File;
  if (llvm::Error E = forEachLine(Path, [&](FileLine At, llvm::StringRef Line) {
        return File.readLine(Line.trim(), At);
      }))
    return E;
  return File;
}

llvm::Error Baseline::write(const std::string &Path) const {
  std::set<std::string> Lines;
  for (const auto &[Id, Place, Text] : Mutants)
    Lines.insert(
        fmt::format("{} {} {} {}", Id, AliveWord.str(), Place.text(), Text));
  for (const auto &[Key, Own] : Statements)
    Lines.insert(fmt::format("{} {} {}", Key, name(Own.State).str(), Own.Text));
  return replaceFile(Path, [&](llvm::raw_ostream &OS) {
    OS << (IsOfStatements ? StatementsHeader : MutantsHeader) << HeaderAdvice
       << '\n';
    for (const std::string &Option : Narrowing)
      OS << NarrowingSign << printable(Option) << '\n';
    for (const llvm::StringRef Line : Lines)
      OS << Line.rtrim() << '\n';
    return llvm::Error::success();
  });
}

std::vector<Recognition> Baseline::find(const Program &Subject) const {
  std::vector<Identity> Earlier;
  for (const Entry &Each : Mutants)
    Earlier.push_back({Each.Id, Each.Place});
  const auto Ids = llvm::to_vector(llvm::map_range(Subject.Mutants, entryIdOf));
  std::vector<Identity> Today = Subject.identities();
  for (auto [Each, Id] : llvm::zip_equal(Today, Ids))
    Each.Id = Id;
  return recognize(Earlier, Today);
}

bool Baseline::isWholeFor(const std::vector<std::string> &Narrowed) const {
  return HasHeader && !IsOfStatements &&
         llvm::all_of(Narrowing, [&](const std::string &Option) {
           return llvm::is_contained(Narrowed, Option);
         });
}

bool Baseline::isWiderThan(const Provenance &Run) const {
  return !IsOfStatements && Run.isNarrowerThan(Narrowing);
}

llvm::BitVector Baseline::listedIn(const Program &Subject) const {
  llvm::BitVector Listed(Subject.Mutants.size());
  for (const Recognition &Today : find(Subject))
    if (Today.Found)
      Listed.set(*Today.Found);
  return Listed;
}

bool Baseline::isCoveredBy(const ReportData &From) const {
  return From.Run.settlesEveryFate() &&
         !From.Run.From.isNarrowerThan(Narrowing);
}

bool Baseline::isMended(const Recognition &Today,
                        const ReportData &From) const {
  if (!Today.Found)
    return isCoveredBy(From);
  return !From.Living[*Today.Found] &&
         From.Counts.fate(*Today.Found) != Fate::NotRun;
}

Baseline::Review Baseline::review(const ReportData &From) const {
  const Program &Subject = From.Subject;
  Review Result = {
      From.Living, llvm::BitVector(Subject.Mutants.size()), 0, {}, 0};
  llvm::BitVector IsAccepted(Subject.Mutants.size());
  for (const auto &[Own, Today] : llvm::zip_equal(Mutants, find(Subject))) {
    if (Today.Found)
      IsAccepted.set(*Today.Found);
    if (Today.IsInDoubt)
      Result.InDoubt.push_back(Own.Id);
    Result.Mended += isMended(Today, From) && !Today.IsInDoubt;
  }
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants)) {
    if (IsOfStatements && !IsAccepted[Index]) {
      const Status State =
          M.Owner ? From.Estimates[*M.Owner].State : Status::Adequate;
      const auto Own = M.Owner
                           ? Statements.find(Subject.statements()[*M.Owner].Key)
                           : Statements.end();
      // A mutant in a diff's run is new or has lost its killer, so it does not
      // pass merely because its statement is unlisted.
      const bool IsUnlisted =
          Own == Statements.end() && State >= Status::Adequate &&
          State != Status::NotRun && !From.Run.From.isOfDiff();
      IsAccepted[Index] =
          IsUnlisted || (Own != Statements.end() &&
                         State >= Own->second.State && State != Status::NotRun);
      Result.Unlisted += IsUnlisted && From.Living[Index];
    }
    Result.Open[Index] =
        From.Counts.fate(Index) == Fate::NotRun && !IsAccepted[Index];
  }
  Result.New.reset(IsAccepted);
  return Result;
}

void Baseline::update(const ReportData &From) {
  const Program &Subject = From.Subject;
  const bool IsFirst = Mutants.empty() && Statements.empty();
  if (isCoveredBy(From) || (IsOfStatements && From.Run.settlesEveryFate())) {
    IsOfStatements = false;
    Statements.clear();
  }
  const std::vector<Recognition> Found = find(Subject);
  std::vector<Entry> Kept;
  for (const auto &[Own, Today] : llvm::zip_equal(Mutants, Found))
    if (!isMended(Today, From) && !(Today.Found && From.Living[*Today.Found]))
      Kept.push_back(Own);
  if (IsFirst || isCoveredBy(From))
    Narrowing = From.Run.From.narrowingArguments();
  if (IsFirst && !isCoveredBy(From))
    Narrowing.emplace_back("a diff or an incomplete run");
  for (const unsigned Index : From.Living.set_bits()) {
    const Mutant &M = Subject.Mutants[Index];
    Kept.push_back({entryIdOf(M), M.Place,
                    fmt::format("{}: {}: {} [{}]", printable(M.Where.File),
                                printable(M.Function), changeText(M, 60),
                                printable(M.Operator))});
  }
  Mutants = std::move(Kept);
}

} // namespace fep
