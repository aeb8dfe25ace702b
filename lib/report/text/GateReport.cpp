#include "report/text/GateReport.h"

#include "report/text/Diagnostics.h"
#include "support/Text.h"
#include "llvm/Support/WithColor.h"
#include <fmt/core.h>

namespace fep {

static void sayUnsettled(const std::string &Gate, size_t Open,
                         const Results &Run) {
  if (Open == 0 && mayLackLostKills(Run.From)) {
    llvm::WithColor::error() << fmt::format(
        "this run cannot settle {}: it does not know which mutants have lost "
        "their killer\n",
        Gate);
    llvm::WithColor::note()
        << "give the gate to 'fep run --diff' itself, with a whole baseline or "
           "with code that fep builds; or make a whole run of that revision "
           "first\n";
    return;
  }
  llvm::WithColor::error() << fmt::format(
      "this run cannot settle {}: {}\n", Gate,
      Open > 0 ? counted(Open, "mutant") + (Open == 1 ? " was" : " were") +
                     " not run"
               : "it ended before all survivors were examined");
  if (Run.From.BudgetSeconds)
    llvm::WithColor::note()
        << "repeat the command to go on from here, or give a larger --budget\n";
}

static bool meetsScore(const Gates &Wanted, const ReportData &From) {
  const GateAnswer Found = Wanted.judgeScore(From);
  if (Found == GateAnswer::Unsettled)
    sayUnsettled("--fail-under", From.Counts.count(Fate::NotRun), From.Run);
  if (Found == GateAnswer::Missed)
    llvm::WithColor::error()
        << "the mutation score, "
        << percentText(From.Counts.mutationScore().percent().value_or(0))
        << ", is below --fail-under\n";
  return Found == GateAnswer::Met;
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

static bool meetsBaseline(const Gates &Wanted, const ReportData &From) {
  const std::string &Path = Wanted.settings().BaselinePath;
  const std::string Name = printable(Path);
  const std::string Update = fmt::format(
      "fep check --baseline {} --update-baseline", printable(shellWord(Path)));
  const Baseline::Review Found = Wanted.baseline()->review(From);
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
  const GateAnswer Result = Wanted.judgeBaseline(Found, From);
  if (Result == GateAnswer::Unsettled && Wanted.isTooNarrow(From.Run.From)) {
    llvm::WithColor::error() << fmt::format(
        "this run cannot settle the baseline: it has only the mutants of {}\n",
        someOf(From.Run.From.narrowingArguments(), 5));
    llvm::WithColor::note()
        << "repeat 'fep run' without that; or give it --baseline too, to gate "
           "on those mutants alone\n";
  } else if (Result == GateAnswer::Unsettled)
    sayUnsettled("the baseline", Found.Open.count(), From.Run);
  if (Result != GateAnswer::Missed)
    return Result == GateAnswer::Met;
  llvm::WithColor::error() << fmt::format(
      "{} not in {}\n", counted(Found.New.count(), "living mutant"), Name);
  llvm::WithColor::note() << fmt::format(
      "list with: fep report --survivors --baseline {}\n",
      printable(shellWord(Path)));
  llvm::WithColor::note() << "add tests, or accept with: " << Update << '\n';
  return false;
}

static llvm::Error updateBaseline(Gates &Wanted, const ReportData &From) {
  llvm::Expected<size_t> Listed = Wanted.updateBaseline(From);
  if (!Listed)
    return Listed.takeError();
  llvm::errs() << fmt::format("{} now accepts {}\n",
                              printable(Wanted.settings().BaselinePath),
                              counted(*Listed, "living mutant"));
  if (const size_t Open = From.Counts.count(Fate::NotRun))
    warn("it says nothing new of the " + counted(Open, "mutant") +
             " that this run has left out",
         {"update it again after a complete run"});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> applyGates(Gates &Wanted, const ReportData &From) {
  llvm::outs().flush();
  if (Wanted.settings().UpdatesBaseline)
    if (llvm::Error Problem = updateBaseline(Wanted, From))
      return Problem;
  const bool HasNoNew = !Wanted.baseline() || meetsBaseline(Wanted, From);
  return meetsScore(Wanted, From) && HasNoNew ? ExitCode::Done
                                              : ExitCode::Missed;
}

ExitCode sayNoResults(const Gates &Wanted) {
  if (!Wanted.settings().isAnySet())
    return ExitCode::Done;
  llvm::outs().flush();
  llvm::WithColor::error() << "this run cannot settle its gates: the budget "
                              "ended before any mutant was run\n";
  return ExitCode::Missed;
}

Record gateRecord(const Gates &Wanted, const ReportData &From) {
  const bool IsScoreSettled = Wanted.judgeScore(From) != GateAnswer::Unsettled;
  if (!Wanted.baseline())
    return Wanted.settings().isAnySet() ? Record{{"settled", IsScoreSettled}}
                                        : Record();
  const Baseline::Review Found = Wanted.baseline()->review(From);
  std::vector<std::string> Ids;
  for (const unsigned Index : Found.New.set_bits())
    Ids.push_back(From.Subject.Mutants[Index].Id);
  return {{"new_findings",
           findingTable(findingsOf(Found.New, From), From).records()},
          {"new_mutants", Ids},
          {"settled", IsScoreSettled && Wanted.judgeBaseline(Found, From) !=
                                            GateAnswer::Unsettled}};
}

} // namespace fep
