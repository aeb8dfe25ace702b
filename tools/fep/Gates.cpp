#include "Gates.h"

#include "analysis/adequacy/MarkPlaces.h"
#include "report/text/Diagnostics.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <fmt/core.h>

namespace fep {

void Gates::declare(Options &Declared) {
  Line = &Declared;
  Declared.heading("Gates");
  Declared.real(
      {"--fail-under", "PERCENT", "Exit with 1 if the mutation score is lower"},
      FailUnder, 0, 100);
  Declared.text({"--baseline", "FILE",
                 "Exit with 1 on a living mutant that FILE does not accept"},
                Path);
  Declared.flag("--update-baseline",
                "Instead, write today's living mutants to that file", Updates);
}

bool Gates::isAnySet() const {
  return Line->given("--fail-under") || !Path.empty();
}

llvm::Error Gates::read() {
  if (Updates && Path.empty())
    return badInput("--update-baseline needs a file",
                    {"name it, as in: --baseline fep.baseline"});
  if (llvm::Error Problem = MarksFile::read(MarksPath).moveInto(Marked))
    return Problem;
  if (llvm::sys::fs::exists(Path))
    return Baseline::read(Path).moveInto(Accepted);
  if (Path.empty() || Updates)
    return llvm::Error::success();
  return badInput(
      fmt::format("there is no baseline '{}'", printable(Path)),
      {"add --update-baseline to make it, of today's living mutants"});
}

llvm::BitVector Gates::acceptedIn(const Program &Subject) const {
  MarksFile Placed = Marked;
  placeMarks(Placed.Marks, Subject);
  Results Unrun;
  Unrun.Subject = Subject;
  const Equivalents Alike(Unrun, Placed.judged(EquivalentWord),
                          llvm::BitVector(Subject.Mutants.size()));
  const Infeasibles Excluded(Unrun, Placed.judged(InfeasibleWord));
  llvm::BitVector IsAccepted = Accepted.listedIn(Subject);
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (Alike.contains(Index) ||
        (M.Owner && Excluded.contains({ComponentKind::Statement, *M.Owner})))
      IsAccepted.set(Index);
  return IsAccepted;
}

/// The budget may have ended before survivors were found equivalent, or killed
/// by sanitizers.
static bool maySpareSurvivors(const Results &Run) {
  return Run.From.BudgetSeconds &&
         ((Run.Compared.Seconds && !Run.Compared.IsWhole) ||
          (llvm::is_contained(Run.From.Arguments, "--sanitize") &&
           !Run.SanitizerKills));
}

static void sayUnsettled(const std::string &Gate, size_t Open,
                         const Results &Run) {
  llvm::WithColor::error() << fmt::format(
      "this run cannot settle {}: {}\n", Gate,
      Open > 0 ? counted(Open, "mutant") + (Open == 1 ? " was" : " were") +
                     " not run"
               : "its budget ended before all survivors were examined");
  if (Run.From.BudgetSeconds)
    llvm::WithColor::note()
        << "repeat the command to go on from here, or give a larger --budget\n";
}

Gates::Answer Gates::judgeScore(const ReportData &From) const {
  const size_t Open = From.Counts.count(Fate::NotRun);
  Score Worst = From.Counts.mutationScore();
  Worst.Total += Open;
  Score Best = Worst;
  Best.Covered += Open;
  // With no score, no test is missing.
  if (Worst.percent().value_or(100) >= FailUnder)
    return Answer::Met;
  return Best.percent() < FailUnder && !maySpareSurvivors(From.Run)
             ? Answer::Missed
             : Answer::Unsettled;
}

bool Gates::isTooNarrow(const Provenance &Run) const {
  return NeedsBaselineScope && !Run.isOfDiff() && Accepted.isWiderThan(Run);
}

Gates::Answer Gates::judge(const Baseline::Review &Found,
                           const ReportData &From) const {
  if (Found.New.none())
    return Found.Open.none() && !isTooNarrow(From.Run.From) ? Answer::Met
                                                            : Answer::Unsettled;
  const bool IsSure = !maySpareSurvivors(From.Run) ||
                      llvm::any_of(Found.New.set_bits(), [&](unsigned Index) {
                        return From.Counts.fate(Index) == Fate::Uncovered;
                      });
  return IsSure ? Answer::Missed : Answer::Unsettled;
}

bool Gates::meetsScore(const ReportData &From) const {
  const Answer Found = judgeScore(From);
  if (Found == Answer::Unsettled)
    sayUnsettled("--fail-under", From.Counts.count(Fate::NotRun), From.Run);
  if (Found == Answer::Missed)
    llvm::WithColor::error()
        << "the mutation score, "
        << percentText(From.Counts.mutationScore().percent().value_or(0))
        << ", is below --fail-under\n";
  return Found == Answer::Met;
}

static std::vector<Finding> findingsOf(const llvm::BitVector &Mutants,
                                       const ReportData &From) {
  return rankFindings(From.Subject, From.Counts, From.Estimates, Mutants);
}

static void printNew(const llvm::BitVector &New, const ReportData &From) {
  constexpr size_t Room = 10;
  printFindingsBriefly(
      llvm::errs(), shortList(findingsOf(New, From), From.Subject, Room), From);
  llvm::BitVector Ownerless = New;
  for (const unsigned Index : New.set_bits())
    Ownerless[Index] = !From.Subject.Mutants[Index].Owner;
  printLiving(llvm::errs(), Ownerless, From, Room);
}

bool Gates::meetsBaseline(const ReportData &From) const {
  const std::string Name = printable(Path);
  const std::string Update = fmt::format(
      "fep check --baseline {} --update-baseline", printable(shellWord(Path)));
  const Baseline::Review Found = Accepted.review(From);
  if (Found.Mended > 0)
    llvm::WithColor::note()
        << fmt::format("--update-baseline would drop {} from {}\n",
                       counted(Found.Mended, "mended mutant"), Name);
  if (Found.Unlisted > 0)
    warn(fmt::format("{} lists statements, and so lets pass {} in those that "
                     "have enough tests",
                     Name, counted(Found.Unlisted, "survivor")),
         {"to gate on each mutant from now on: " + Update});
  if (!Found.InDoubt.empty())
    warn(fmt::format("{} of {} could be of any of several identical "
                     "statements, and so {} for none: {}",
                     counted(Found.InDoubt.size(), "mutant"), Name,
                     Found.InDoubt.size() == 1 ? "counts" : "count",
                     someOf(Found.InDoubt, 3)));
  printNew(Found.New, From);
  const Answer Result = judge(Found, From);
  if (Result == Answer::Unsettled && isTooNarrow(From.Run.From)) {
    llvm::WithColor::error() << fmt::format(
        "this run cannot settle the baseline: it has only the mutants of {}\n",
        someOf(From.Run.From.narrowingArguments(), 5));
    llvm::WithColor::note()
        << "repeat 'fep run' without that; or give it --baseline too, to gate "
           "on those mutants alone\n";
  } else if (Result == Answer::Unsettled)
    sayUnsettled("the baseline", Found.Open.count(), From.Run);
  if (Result != Answer::Missed)
    return Result == Answer::Met;
  llvm::WithColor::error() << fmt::format(
      "{} not in {}\n", counted(Found.New.count(), "living mutant"), Name);
  llvm::WithColor::note() << fmt::format(
      "list with: fep report --survivors --baseline {}\n",
      printable(shellWord(Path)));
  llvm::WithColor::note() << "add tests, or accept with: " << Update << '\n';
  return false;
}

llvm::Error Gates::updateBaseline(const ReportData &From) {
  Accepted.update(From);
  if (llvm::Error Problem = Accepted.write(Path))
    return Problem;
  llvm::errs() << fmt::format("{} now accepts {}\n", printable(Path),
                              counted(Accepted.size(), "living mutant"));
  if (const size_t Open = From.Counts.count(Fate::NotRun))
    warn("it says nothing new of the " + counted(Open, "mutant") +
             " that this run has left out",
         {"update it again after a complete run"});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> Gates::apply(const ReportData &From) {
  llvm::outs().flush();
  if (Updates)
    if (llvm::Error Problem = updateBaseline(From))
      return Problem;
  const bool HasNoNew = !baseline() || meetsBaseline(From);
  return meetsScore(From) && HasNoNew ? ExitCode::Done : ExitCode::Missed;
}

Record Gates::record(const ReportData &From) const {
  const bool IsScoreSettled = judgeScore(From) != Answer::Unsettled;
  if (!baseline())
    return isAnySet() ? Record{{"settled", IsScoreSettled}} : Record();
  const Baseline::Review Found = Accepted.review(From);
  std::vector<std::string> Ids;
  for (const unsigned Index : Found.New.set_bits())
    Ids.push_back(From.Subject.Mutants[Index].Id);
  return {
      {"new_findings",
       findingTable(findingsOf(Found.New, From), From).records()},
      {"new_mutants", Ids},
      {"settled", IsScoreSettled && judge(Found, From) != Answer::Unsettled}};
}

} // namespace fep
