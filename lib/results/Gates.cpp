#include "results/Gates.h"

#include "analysis/adequacy/MarkPlaces.h"
#include "reuse/Inputs.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

llvm::Expected<Gates> Gates::read(GateSettings Asked) {
  Gates Made;
  Made.Asked = std::move(Asked);
  const std::string &Path = Made.Asked.BaselinePath;
  const bool Updates = Made.Asked.UpdatesBaseline;
  if (Updates && Path.empty())
    return badInput("--update-baseline needs a file",
                    {"name it, as in: --baseline fep.baseline"});
  if (llvm::Error Problem = MarksFile::read(MarksPath).moveInto(Made.Marked))
    return Problem;
  if (llvm::sys::fs::exists(Path)) {
    if (llvm::Error Problem = Baseline::read(Path).moveInto(Made.Accepted))
      return Problem;
    return Made;
  }
  if (Path.empty() || Updates)
    return Made;
  return badInput(
      fmt::format("there is no baseline '{}'", printable(Path)),
      {"add --update-baseline to make it, of today's living mutants"});
}

llvm::BitVector Gates::markedIn(const Program &Subject) const {
  MarksFile Placed = Marked;
  placeMarks(Placed.Marks, Subject);
  Results Unrun;
  Unrun.Subject = Subject;
  const Equivalents Alike(Unrun, Placed.judged(EquivalentWord),
                          llvm::BitVector(Subject.Mutants.size()));
  llvm::BitVector IsMarked;
  for (size_t Index = 0; Index < Subject.Mutants.size(); ++Index)
    IsMarked.push_back(Alike.contains(Index));
  return IsMarked;
}

llvm::BitVector Gates::acceptedIn(const Program &Subject) const {
  MarksFile Placed = Marked;
  placeMarks(Placed.Marks, Subject);
  Results Unrun;
  Unrun.Subject = Subject;
  const Infeasibles Excluded(Unrun, Placed.judged(InfeasibleWord));
  llvm::BitVector IsAccepted = Accepted.listedIn(Subject);
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (M.Owner && Excluded.contains({ComponentKind::Statement, *M.Owner}))
      IsAccepted.set(Index);
  return IsAccepted |= markedIn(Subject);
}

/// The budget may have ended before survivors were found equivalent, or killed
/// by sanitizers.
static bool maySpareSurvivors(const Results &Run) {
  return Run.From.mayHaveStopped() &&
         ((Run.Compared.Seconds && !Run.Compared.IsWhole) ||
          (llvm::is_contained(Run.From.Arguments, "--sanitize") &&
           !Run.SanitizerKills));
}

GateAnswer Gates::judgeScore(const ReportData &From) const {
  const double FailUnder = Asked.FailUnder.value_or(0);
  const size_t Open = From.Counts.count(Fate::NotRun);
  const Score Worst = {From.Subject.Mutants.size(),
                       From.Counts.count(Fate::Killed),
                       From.Counts.count(Fate::Equivalent)};
  Score Best = Worst;
  Best.Covered += Open;
  // With no score, no test is missing.
  if (Worst.percent().value_or(100) >= FailUnder)
    return FailUnder > 0 && mayLackLostKills(From.Run.From)
               ? GateAnswer::Unsettled
               : GateAnswer::Met;
  return Best.percent() < FailUnder && !maySpareSurvivors(From.Run)
             ? GateAnswer::Missed
             : GateAnswer::Unsettled;
}

bool Gates::isTooNarrow(const Provenance &Run) const {
  return Asked.NeedsBaselineScope && !Run.isOfDiff() &&
         Accepted.isWiderThan(Run);
}

GateAnswer Gates::judgeBaseline(const Baseline::Review &Found,
                                const ReportData &From) const {
  if (Found.New.none())
    return Found.Open.none() && !isTooNarrow(From.Run.From) &&
                   !mayLackLostKills(From.Run.From)
               ? GateAnswer::Met
               : GateAnswer::Unsettled;
  const bool IsSure = !maySpareSurvivors(From.Run) ||
                      llvm::any_of(Found.New.set_bits(), [&](unsigned Index) {
                        return From.Counts.fate(Index) == Fate::Uncovered;
                      });
  return IsSure ? GateAnswer::Missed : GateAnswer::Unsettled;
}

llvm::Expected<size_t> Gates::updateBaseline(const ReportData &From) {
  Accepted.update(From);
  if (llvm::Error Problem = Accepted.write(Asked.BaselinePath))
    return Problem;
  return Accepted.size();
}

/// Another choice of operators is narrower only if it adds none.
static bool isNarrower(const Provenance &Last, const Provenance &Earlier) {
  std::vector<std::string> Allowed = Earlier.narrowingArguments();
  if (!llvm::set_is_subset(Last.Operators,
                           llvm::StringSet<>(Earlier.Operators)))
    llvm::copy_if(Last.narrowingArguments(), std::back_inserter(Allowed),
                  [](llvm::StringRef Option) {
                    return Option.starts_with("--operators=");
                  });
  return Last.isNarrowerThan(Allowed);
}

std::unique_ptr<StoreReader> standingWholeRun(const std::string &Store) {
  auto Whole = llvm::expectedToOptional(StoreReader::open(wholeFile(Store)));
  const auto Last = llvm::expectedToOptional(StoreReader::open(Store));
  if (!Whole || !Last)
    return nullptr;
  const Results &Then = (*Whole)->results(), &Now = (*Last)->results();
  const std::string Root = rootOf(Then, Store);
  const bool Stands = !Now.From.isOfDiff() && isNarrower(Now.From, Then.From) &&
                      llvm::all_of(Now.Subject.Files,
                                   [&](const SourceFile &File) {
                                     return Then.Subject.file(File.Path);
                                   }) &&
                      changedSources(Then, Root).empty() &&
                      changedTestFiles(Then, Root).empty();
  return Stands ? std::move(*Whole) : nullptr;
}

} // namespace fep
