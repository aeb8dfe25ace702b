#include "Summary.h"

#include "Measured.h"
#include "NextSteps.h"
#include "adequacy/Findings.h"
#include "exchange/Marks.h"
#include "model/Perturbation.h"
#include "report/Engines.h"
#include "report/Exclusions.h"
#include "report/Listings.h"
#include "report/Text.h"
#include "report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

class Summary {
public:
  Summary(const Measured &Data, size_t Perturbations,
          const CommonOptions &Common)
      : Run(Data.run()), Subject(Data.subject()), Counts(Data.Counts),
        Alike(Data.Alike), Common(Common), Perturbations(Perturbations),
        Estimates(estimateStatements(Subject, Counts)),
        Findings(rankFindings(Estimates)),
        Survivor(tellingSurvivor(Subject, Counts, Estimates)),
        SetAside(Run.setAside()) {
    for (const History &Past : Run.Histories)
      Spent += Past.Spent;
  }

  Record record() const;
  void printScreen() const;

private:
  size_t duplicates() const;
  size_t unpropagated() const {
    return Weak.Covered - Counts.count(Fate::Killed);
  }
  size_t uninfected() const {
    return Counts.count(Fate::Survived) - unpropagated();
  }
  std::vector<size_t> weakest() const;
  void printTotals() const;
  void printWeakest() const;
  void printSurvivor() const;
  void printNextSteps() const;

  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run;
  const Program &Subject;
  const Tally &Counts;
  const Equivalents &Alike;
  const CommonOptions &Common;
  size_t Perturbations;
  std::vector<Estimate> Estimates;
  std::vector<size_t> Findings;
  std::optional<size_t> Survivor;
  std::vector<std::string> SetAside;
  Score Weak = Counts.weakScore();
  Effort Spent;
};

} // namespace

/// The survivors that compile to the same code as an earlier one.
size_t Summary::duplicates() const {
  return llvm::count_if(Run.Compared.Twins, [&](const Twin &T) {
    return T.Of && Counts.fate(T.Mutant) == Fate::Survived;
  });
}

Record Summary::record() const {
  return {{"mutants", Subject.Mutants.size()},
          {"tests", Counts.tests()},
          {"killed", Counts.count(Fate::Killed)},
          {"survived", Counts.count(Fate::Survived)},
          {"uncovered", Counts.count(Fate::Uncovered)},
          {"equivalent", Counts.mutationScore().Excluded},
          {"score", Counts.mutationScore().percent()},
          {"complete", Run.Complete},
          {"cells", Subject.Mutants.size() * Counts.tests()},
          {"cells_reached", Counts.cellsReached()},
          {"cells_reused", Run.CellsReused},
          {"cells_by_engine", countsRecord(Spent.Cells)},
          {"runs_by_engine", countsRecord(Spent.Runs)},
          {"fallbacks", countsRecord(Spent.Fallbacks)},
          {"duplicates", duplicates()},
          {"marks_killed", Alike.refuted()},
          {"marks_absent", Alike.absent()},
          {"set_aside", SetAside},
          {"exclusions", Run.From.Exclusions},
          {"excluded", countsRecord(Run.From.Excluded)},
          {"unmutated", Run.From.Unmutated},
          {"unloaded", Run.From.Unloaded},
          {"not_run", Counts.count(Fate::NotRun)},
          {"first_kill", Run.From.StopsAtFirstKill},
          {"weak_score", Weak.percent()},
          {"uninfected", uninfected()},
          {"unpropagated", unpropagated()},
          {"perturbations", Perturbations},
          {"findings", statementTable(Subject.statements(), Estimates, Findings,
                                      "statement")
                           .records()}};
}

/// The findings that fit on the screen. The statuses take turns, so that much
/// uncovered code cannot hide the rest, and no line is shown twice.
std::vector<size_t> Summary::weakest() const {
  constexpr size_t Room = 5;
  std::vector<size_t> Shown;
  const auto LineIsShown = [&](size_t Statement) {
    return llvm::any_of(Shown, [&](size_t Other) {
      const Location &A = Subject.statements()[Statement].Where;
      const Location &B = Subject.statements()[Other].Where;
      return A.Line == B.Line && A.File == B.File;
    });
  };
  for (size_t Turn = 0; Turn < Room; ++Turn)
    for (const Status S :
         {Status::Unobserved, Status::Short, Status::Uncovered}) {
      const auto Next = llvm::find_if(Findings, [&](size_t Statement) {
        return Estimates[Statement].State == S && !LineIsShown(Statement);
      });
      if (Next != Findings.end() && Shown.size() < Room)
        Shown.push_back(*Next);
    }
  std::vector<size_t> Ranked = Findings;
  llvm::erase_if(Ranked,
                 [&](size_t S) { return !llvm::is_contained(Shown, S); });
  return Ranked;
}

void Summary::printTotals() const {
  const std::string Tests = counted(Counts.tests(), "test");
  const size_t Left = Counts.count(Fate::NotRun);
  if (const std::optional<double> Percent = Counts.mutationScore().percent())
    printHeading(
        OS,
        fmt::format(
            "Mutation score {} with {}{}", percentText(*Percent), Tests,
            Left == 0 ? ""
                      : ", on a sample of " +
                            counted(Subject.Mutants.size() - Left, "mutant")));
  else if (Left > 0)
    printHeading(OS, "No score yet, with " + Tests);
  else if (Subject.Mutants.empty())
    printHeading(OS, "No mutants, and so no score, with " + Tests);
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
  if (Counts.count(Fate::Survived) > 0 && Counts.knowsInfections())
    OS << fmt::format("  Weak score {}; survivors that need a new input: {}, "
                      "a new assertion: {}\n",
                      percentText(Weak.percent().value_or(0)),
                      grouped(uninfected()), grouped(unpropagated()));
  if (Left > 0)
    OS << fmt::format("  Incomplete: the budget ended with {} not run; the "
                      "others are a fair sample\n",
                      counted(Left, "mutant"));
  if (Perturbations > 0)
    OS << fmt::format("  {}, which only 'fep estimate --method pie' counts\n",
                      counted(Perturbations, "perturbation"));
  if (!Estimates.empty())
    OS << fmt::format("  {}: {}\n", counted(Estimates.size(), "statement"),
                      statusCounts(Estimates));
  for (const std::string &Line : effortLines(Spent, Run.CellsReused))
    OS << "  " << Line << '\n';
  if (!SetAside.empty())
    OS << fmt::format("  {} set aside: {}\n", counted(SetAside.size(), "test"),
                      someOf(SetAside, 6));
  for (const std::string &Line : leftOutLines(Run.From))
    OS << "  " << Line << '\n';
  if (!Alike.absent().empty())
    OS << fmt::format("  {} in {} with no mutant in this run: {}\n",
                      counted(Alike.absent().size(), "mark"), MarksPath,
                      someOf(Alike.absent(), 1));
}

void Summary::printWeakest() const {
  OS << '\n';
  if (Findings.empty()) {
    OS << (Run.Complete ? "Every statement has as many tests as it needs.\n"
                        : "These results show no weak statement.\n");
    return;
  }
  const std::vector<size_t> Shown = weakest();
  printHeading(OS, Shown.size() == Findings.size()
                       ? "Weakest statements"
                       : fmt::format("Weakest statements ({} of {})",
                                     Shown.size(), grouped(Findings.size())));
  for (const size_t Index : Shown) {
    const Location &Where = Subject.statements()[Index].Where;
    const Estimate &E = Estimates[Index];
    const std::string Advice =
        E.Lacks ? "  <- needs " + remedyText(*E.Lacks) : "";
    OS << fmt::format(
        "  {}: {}: {}\n      {}{}\n", placeText(Where), name(E.State).str(),
        statusReason(E),
        clipped(sourceLine(Subject, Where), ScreenWidth - 6 - Advice.size()),
        Advice);
  }
}

void Summary::printSurvivor() const {
  if (!Survivor)
    return;
  const Mutant &M = Subject.Mutants[*Survivor];
  OS << '\n';
  printHeading(OS, "A change that no test notices");
  OS << fmt::format("  {}: {}\n  {}\n", placeText(M.Where), changeText(M, 60),
                    survivalReason(*Survivor, Counts).str());
}

void Summary::printNextSteps() const {
  NextSteps Next(Common);
  if (Survivor)
    Next.suggest("show " + Subject.Mutants[*Survivor].Id,
                 "that change, and the tests that miss it");
  else if (!Findings.empty())
    Next.suggest("show " + shellWord(Subject.statements()[Findings.front()].Id),
                 "the weakest statement");
  if (!Findings.empty() && !Run.From.StopsAtFirstKill)
    Next.suggest("estimate", "how many tests each statement needs");
  if (Run.Complete)
    Next.suggest("minimize", "the fewest tests that do the work of all");
  else
    Next.suggest("export mutants", "the status of every mutant");
  Next.print(OS);
}

void Summary::printScreen() const {
  printTotals();
  if (Subject.Mutants.empty())
    return;
  printWeakest();
  printSurvivor();
  printNextSteps();
}

llvm::Expected<std::optional<double>>
printSummary(const CommonOptions &Common) {
  auto Whole = StoreReader::open(Common.Store);
  if (!Whole)
    return Whole.takeError();
  const size_t Perturbations =
      llvm::count_if((*Whole)->results().Subject.Mutants, isPerturbation);
  llvm::Expected<Measured> Data = Measured::of(std::move(Whole), Common);
  if (!Data)
    return Data.takeError();
  const Summary Result(*Data, Perturbations, Common);
  if (Common.Output == Format::Text)
    Result.printScreen();
  else
    printRecord(llvm::outs(), Common.Output, Result.record());
  llvm::outs().flush();
  return Data->Counts.mutationScore().percent();
}

} // namespace fep
