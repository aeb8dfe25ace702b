#include "report/text/RunSummary.h"

#include "model/ExclusionText.h"
#include "model/Perturbation.h"
#include "report/text/Diagnostics.h"
#include "report/text/EngineWork.h"
#include "report/text/GateReport.h"
#include "report/text/NextSteps.h"
#include "report/text/SlowTests.h"
#include "report/text/Unfinished.h"
#include "results/ScoredRun.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <fmt/core.h>
#include <set>

namespace fep {

namespace {

class RunSummary {
public:
  RunSummary(const ScoredRun &Data, size_t Perturbations, std::string Version)
      : Run(Data.run()), Subject(Data.subject()), Counts(Data.Counts),
        Alike(Data.Alike), Folder(Data.Folder), Perturbations(Perturbations),
        From(Data.reported(std::move(Version))) {
    // Results that were only renewed keep the effort that once made them.
    const bool HasRun = Run.Reused.Cells == 0 || Run.Reused.Reruns.total() > 0;
    for (const auto &[T, Past] : llvm::zip_equal(Run.Tests, Run.Histories)) {
      if (HasRun)
        Spent += Past.Spent;
      if (!Past.SetAside.empty() && Past.SetAside != NotInRun &&
          Past.SetAside != PutLast)
        SetAside.push_back(T.Name);
      if (!Past.SetAside.empty() || T.CaseOf)
        continue;
      if (!Past.ByRunner.empty())
        ByRunner[Past.ByRunner].push_back(T.Name);
      if (Past.DiscardsCases)
        Discarding.push_back(T.Name);
      if (!Run.isImported() && Past.Covered[ComponentKind::Statement].none() &&
          Past.Covered[ComponentKind::Function].none())
        Unmeasured.push_back(T.Name);
    }
  }

  const ReportData &reported() const { return From; }

  Record record() const;
  void printScreen() const;

private:
  size_t duplicates() const;
  std::optional<size_t> killedBySanitizers() const;
  Value sampleRecord() const;
  size_t unpropagated() const {
    return llvm::count_if(llvm::seq(Subject.Mutants.size()), [&](size_t Index) {
      return Counts.fate(Index) == Fate::Survived &&
             isInfected(Counts.furthest(Index));
    });
  }
  size_t uninfected() const {
    return Counts.count(Fate::Survived) - unpropagated();
  }
  void printWork() const;
  void printShard() const;
  void printTests() const;
  void printTotals() const;
  void printNextSteps(llvm::ArrayRef<Finding> Shown) const;

  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run;
  const Program &Subject;
  const Tally &Counts;
  const Equivalents &Alike;
  const std::string &Folder;
  size_t Perturbations;
  ReportData From;
  std::vector<std::string> SetAside, Unmeasured, Discarding;
  /// The names of the tests that their runner judges, by the reason for that.
  std::map<std::string, std::vector<std::string>> ByRunner;
  Score Weak = Counts.weakScore();
  EngineUsage Spent;
};

} // namespace

/// The survivors that compile to the same code as an earlier one.
size_t RunSummary::duplicates() const {
  return llvm::count_if(Run.Compared.Twins, [&](const Twin &T) {
    return T.Of && Counts.fate(T.Mutant) == Fate::Survived;
  });
}

std::optional<size_t> RunSummary::killedBySanitizers() const {
  if (!Run.SanitizerKills)
    return std::nullopt;
  std::set<size_t> Mutants;
  for (const SanitizerKill Kill : *Run.SanitizerKills)
    Mutants.insert(Kill.Mutant);
  return Mutants.size();
}

Value RunSummary::sampleRecord() const {
  const Score Sample = Counts.leastScore();
  if (Counts.count(Fate::NotRun) == 0 || !Sample.percent())
    return {};
  const auto [Low, High] = percentInterval(Sample);
  return Record{{"mutants", Sample.Total},
                {"score", Sample.percent()},
                {"low", Low},
                {"high", High}};
}

Record RunSummary::record() const {
  std::vector<std::string> AllByRunner;
  for (const auto &Names : llvm::make_second_range(ByRunner))
    llvm::append_range(AllByRunner, Names);
  return {{"mutants", Subject.Mutants.size()},
          {"tests", Counts.tests()},
          {"killed", Counts.count(Fate::Killed)},
          {"survived", Counts.count(Fate::Survived)},
          {"uncovered", Counts.count(Fate::Uncovered)},
          {"equivalent", Counts.count(Fate::Equivalent)},
          {"score", Counts.mutationScore().percent()},
          {"complete", Run.Complete},
          {"cells", Subject.Mutants.size() * Counts.tests()},
          {"cells_reached", Counts.cellsReached()},
          {"cells_reused", Run.Reused.Cells},
          {"cells_rerun", countsRecord(Run.Reused.Reruns)},
          {"changes", Run.Reused.Changes},
          {"cells_by_engine", countsRecord(Spent.Cells)},
          {"runs_by_engine", countsRecord(Spent.Runs)},
          {"fallbacks", countsRecord(Spent.Fallbacks)},
          {"duplicates", duplicates()},
          {"marks_killed", Alike.refuted()},
          {"marks_absent", Alike.absent()},
          {"set_aside", SetAside},
          {"judged_by_runner", AllByRunner},
          {"ran_no_measured_code", Unmeasured},
          {"discard_cases", Discarding},
          {"exclusions", Run.From.Exclusions},
          {"excluded", countsRecord(Run.From.Excluded)},
          {"unmutated", Run.From.Unmutated},
          {"unloaded", Run.From.Unloaded},
          {"not_measured", unmeasuredRecords(Run.From)},
          {"killed_by_sanitizers", killedBySanitizers()},
          {"not_run", Counts.count(Fate::NotRun)},
          {"sample", sampleRecord()},
          {"put_last", testsPutLast(Run)},
          {"slow_tests", slowTestRecords(Run)},
          {"first_kill", Run.From.StopsAtFirstKill},
          {"weak_score", Weak.percent()},
          {"uninfected", uninfected()},
          {"unpropagated", unpropagated()},
          {"perturbations", Perturbations},
          {"findings", findingTable(From.Findings, From).records()}};
}

void RunSummary::printWork() const {
  for (const auto &Lines : {reuseLines(Run.Reused), effortLines(Spent)})
    for (const std::string &Line : Lines)
      OS << "  " << Line << '\n';
}

/// A shard gets no score, since it has run only some of the tests.
void RunSummary::printShard() const {
  printHeading(OS, fmt::format("Shard {}/{}: {} on {} of {}",
                               Run.From.Share.Number, Run.From.Share.Of,
                               counted(Subject.Mutants.size(), "mutant"),
                               grouped(Counts.tests()),
                               counted(Run.Tests.size(), "test")));
  printWork();
  OS << "  'fep merge STORE...' joins the shards, and gives the score\n";
}

void RunSummary::printTests() const {
  const auto Print = [&](llvm::ArrayRef<std::string> Names,
                         const std::string &What) {
    if (!Names.empty())
      OS << fmt::format("  {} {}: {}\n", counted(Names.size(), "test"), What,
                        someOf(Names, 6));
  };
  Print(SetAside, "set aside");
  for (const auto &[Why, Names] : ByRunner)
    Print(Names, "judged by the runner (" + Why + ")");
  Print(Unmeasured, "ran no measured code");
  Print(Discarding,
        "passed although a case failed, so the cases' results are discarded");
}

void RunSummary::printTotals() const {
  const std::string Tests = counted(Counts.tests(), "test");
  const size_t Left = Counts.count(Fate::NotRun);
  const Score Sample = Counts.leastScore();
  if (const std::optional<double> Percent = Sample.percent())
    printHeading(
        OS, fmt::format("Mutation score {}{} with {}{}",
                        Counts.mutationScore().percent() ? "" : "at least ",
                        percentText(*Percent), Tests,
                        Left == 0 ? ""
                                  : ", on a sample of " +
                                        counted(Sample.Total, "mutant")));
  else if (Left > 0)
    printHeading(OS, "No score yet, with " + Tests);
  else if (Subject.Mutants.empty())
    printHeading(
        OS, (Run.From.isOfDiff() ? "No mutants in the diff" : "No mutants") +
                (", and so no score, with " + Tests));
  else
    printHeading(OS, "Only equivalent mutants, and so no score, with " + Tests);
  if (!Subject.Mutants.empty())
    OS << fmt::format(
        "  {}: {} killed, {} survived, {} uncovered, {} equivalent\n",
        counted(Subject.Mutants.size(), "mutant"),
        grouped(Counts.count(Fate::Killed)),
        grouped(Counts.count(Fate::Survived)),
        grouped(Counts.count(Fate::Uncovered)),
        grouped(Counts.count(Fate::Equivalent)));
  if (Counts.count(Fate::Survived) > 0 && Counts.knowsInfections() &&
      Weak.percent())
    OS << fmt::format("  Weak score {}; survivors that need a new input: {}, "
                      "a new assertion: {}\n",
                      percentText(Weak.percent().value_or(0)),
                      grouped(uninfected()), grouped(unpropagated()));
  if (const std::optional<size_t> Count = killedBySanitizers())
    OS << fmt::format("  {} killed only under sanitizers\n",
                      counted(*Count, "mutant"));
  for (const std::string &Line : unfinishedLines(Run, Counts))
    OS << "  " << Line << '\n';
  if (Perturbations > 0)
    OS << fmt::format("  {}, which only 'fep estimate --method pie' counts\n",
                      counted(Perturbations, "perturbation"));
  if (Run.From.isOfDiff())
    OS << "  Only those of " << printable(Run.From.Choice.back())
       << (Run.From.KnewKillers
               ? ": in changed code, or alive and once killed\n"
               : "; only a whole run of that revision can tell which others "
                 "lost their killer\n");
  if (!From.Findings.empty())
    OS << "  " << findingCounts(From.Findings) << '\n';
  printWork();
  printTests();
  for (const std::string &Line : leftOutLines(Run.From))
    OS << "  " << Line << '\n';
  if (!Alike.absent().empty() && !Run.From.isOfDiff())
    OS << fmt::format("  {} in {} with no mutant in this run: {}\n",
                      counted(Alike.absent().size(), "mark"), MarksPath,
                      someOf(Alike.absent(), 1));
}

void RunSummary::printNextSteps(llvm::ArrayRef<Finding> Shown) const {
  NextSteps Next(Folder);
  if (const auto *First = llvm::find_if(
          Shown, [](const Finding &Found) { return Found.Survivor; });
      First != Shown.end())
    Next.suggest("show " + Subject.Mutants[First->Survivor.value_or(0)].Id,
                 "that mutant, and the tests that miss it");
  else if (!Shown.empty())
    Next.suggest(
        "show " + shellWord(Subject.statements()[Shown.front().Statement].Id),
        "the weakest statement");
  if (Shown.size() < From.Findings.size())
    Next.suggest("report", "more findings; with --html FILE, a page of all");
  else
    Next.suggest("report --html report.html", "all results on one page");
  if (!Run.SanitizerKills && !Run.From.Caps.HasShadowMemory &&
      llvm::any_of(From.Findings, [](const Finding &Found) {
        return Found.Survivor && Found.Kind == MutantKind::Memory;
      }))
    Next.suggest("report --kind memory",
                 "what only 'fep run --sanitize' could kill");
  if (!Run.From.Pool.empty() && !Run.isImported() && !Shown.empty() &&
      Run.Complete)
    Next.suggest("generate -o more.pool",
                 "write tests that kill the survivors");
  if (Run.Complete && !Run.From.isOfDiff())
    Next.suggest("minimize", "the fewest tests that do the work of all");
  else
    Next.suggest("export mutants", "the status of every mutant");
  Next.print(OS);
}

void RunSummary::printScreen() const {
  constexpr size_t Room = 3;
  if (Run.From.Share.Of)
    return printShard();
  printTotals();
  if (Subject.Mutants.empty())
    return;
  printSlowTests(OS, Run);
  const std::vector<Finding> Shown = shortList(From.Findings, Subject, Room);
  OS << '\n';
  printHeading(OS, findingsTitle(Shown.size(), From));
  printFindingsBriefly(OS, Shown, From);
  printNextSteps(Shown);
}

llvm::Expected<ExitCode> concludeRun(const std::string &Store, Gates &Wanted,
                                     std::string Version, Format As) {
  auto Whole = StoreReader::open(Store);
  if (!Whole)
    return Whole.takeError();
  const size_t Perturbations =
      llvm::count_if((*Whole)->results().Subject.Mutants, isPerturbation);
  llvm::Expected<ScoredRun> Data = ScoredRun::of(std::move(Whole), Store);
  if (!Data)
    return Data.takeError();
  const RunSummary Result(*Data, Perturbations, std::move(Version));
  if (As == Format::Text) {
    Result.printScreen();
  } else {
    Record Fields = Result.record();
    llvm::append_range(Fields, gateRecord(Wanted, Result.reported()));
    printRecord(llvm::outs(), As, Fields);
  }
  return applyGates(Wanted, Result.reported());
}

} // namespace fep
