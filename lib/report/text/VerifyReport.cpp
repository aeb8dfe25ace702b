#include "report/text/VerifyReport.h"

#include "results/Wording.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>
#include <map>

namespace fep {

/// A project's whole test command counts as one more cell for each mutant,
/// since a runner such as `make` gives no verdict for each test.
static std::vector<CheckedCell> countedCells(const Verification &Result) {
  std::vector<CheckedCell> Cells = Result.Cells;
  if (!Result.Command.empty())
    llvm::append_range(Cells, Result.Fates);
  return Cells;
}

static std::string cellTestName(const Results &Run, const Verification &Result,
                                const CheckedCell &Cell) {
  if (Cell.TestIndex)
    return Run.Tests[*Cell.TestIndex].Name;
  return Result.Command.empty() ? "the pool" : Result.Command;
}

static Table differenceTable(const Results &Run, const Verification &Result) {
  Table Listing({"class", "mutant", "operator", "file", "line", "test",
                 "stored", "stand_alone", "evidence", "is_fate"});
  for (const CheckedCell &Cell :
       llvm::concat<const CheckedCell>(Result.Cells, Result.Fates))
    if (Cell.Class != Agreement::Agree)
      Listing.add({name(Cell.Class), Cell.Change->Id, Cell.Change->Operator,
                   Cell.Change->Where.File, Cell.Change->Where.Line,
                   cellTestName(Run, Result, Cell), verdictName(Cell.Stored),
                   verdictName(Cell.StandAlone), Cell.Evidence,
                   !Cell.TestIndex});
  return Listing;
}

static size_t killedFates(const Verification &Result) {
  return std::ranges::count_if(Result.Fates, isKill, &CheckedCell::Stored);
}

/// For each mutant with a cell or a fate of \p Class, prints the first such
/// cell, the tests of the other cells, and the fate.
static void printDifferences(const Results &Run, const Verification &Result,
                             Agreement Class, size_t MostMutants) {
  constexpr size_t MostTests = 8;
  std::map<const Mutant *, std::vector<const CheckedCell *>> ByMutant;
  for (const CheckedCell &Cell :
       llvm::concat<const CheckedCell>(Result.Cells, Result.Fates))
    if (Cell.Class == Class)
      ByMutant[Cell.Change].push_back(&Cell);

  size_t Shown = 0;
  for (const auto &[M, Cells] : ByMutant) {
    if (Shown++ == MostMutants) {
      llvm::outs() << "\n--format csv lists the cells of these and of "
                   << counted(ByMutant.size() - MostMutants, "more mutant")
                   << ".\n";
      return;
    }
    llvm::outs() << fmt::format("\n{}: {} [{} {}]\n", placeText(M->Where),
                                changeText(*M, ScreenWidth / 2), M->Operator,
                                M->Id);
    const auto Print = [&](const CheckedCell &Cell) {
      llvm::outs() << fmt::format(
          "  {}{} on {}: stored {}, stand-alone {}\n", name(Class).str(),
          Cell.TestIndex ? "" : " fate",
          printable(cellTestName(Run, Result, Cell)),
          verdictName(Cell.Stored).str(), verdictName(Cell.StandAlone).str());
    };
    const CheckedCell &First = *Cells.front();
    Print(First);
    if (!First.Evidence.empty())
      llvm::outs() << "  " << printable(First.Evidence) << '\n';
    std::vector<std::string> Others;
    for (const CheckedCell *Cell : llvm::drop_begin(Cells))
      if (Cell->TestIndex)
        Others.push_back(cellTestName(Run, Result, *Cell));
    if (!Others.empty())
      llvm::outs() << "  also on " << someOf(Others, MostTests) << '\n';
    if (First.TestIndex && !Cells.back()->TestIndex)
      Print(*Cells.back());
  }
}

static void printVerifyText(const Results &Run, const VerifyPlan &Plan,
                            const Verification &Result) {
  static constexpr std::pair<Agreement, const char *> Meanings[] = {
      {Agreement::Agree, "the stand-alone mutant gives the stored verdict"},
      {Agreement::Undefined, "it differs, and its behaviour is undefined"},
      {Agreement::Budget, "it survives, but past the step budget"},
      {Agreement::Wrong, "it differs, with no excuse"}};
  const std::vector<CheckedCell> Cells = countedCells(Result);
  llvm::outs() << fmt::format(
      "{} by {}: {} and {} ({} killed)\n\n",
      counted(Plan.Mutants.size(), "mutant"),
      Result.Command.empty() ? counted(Plan.Tests.size(), "test")
                             : "'" + clipped(Result.Command, 40) + "'",
      counted(Cells.size(), "cell"), counted(Result.Fates.size(), "fate"),
      grouped(killedFates(Result)));
  std::vector<std::vector<std::string>> Lines = {{"", "cells", "fates", ""}};
  for (const auto &[Class, Meaning] : Meanings)
    Lines.push_back({name(Class).str(), grouped(count(Cells, Class)),
                     grouped(count(Result.Fates, Class)), Meaning});
  printAligned(llvm::outs(), Lines, {false, true, true, false});

  if (Result.passed()) {
    printDifferences(Run, Result, Agreement::Undefined, 5);
    llvm::outs() << "\nPassed: no wrong cell.\n";
    return;
  }
  printDifferences(Run, Result, Agreement::Wrong, 20);
  llvm::outs() << fmt::format(
      "\nFailed: {}, and {}.\n",
      counted(count(Cells, Agreement::Wrong), "wrong cell"),
      counted(count(Result.Fates, Agreement::Wrong), "wrong fate"));
}

static Record verifyRecord(const Results &Run, const VerifyPlan &Plan,
                           const Verification &Result) {
  const std::vector<CheckedCell> Cells = countedCells(Result);
  const size_t Killed = killedFates(Result);
  return {
      {"mutants", Plan.Mutants.size()},
      {"tests", Plan.Tests.size()},
      {"cells", Cells.size()},
      {"agree", count(Cells, Agreement::Agree)},
      {"undefined", count(Cells, Agreement::Undefined)},
      {"budget", count(Cells, Agreement::Budget)},
      {"wrong", count(Cells, Agreement::Wrong)},
      {"command", Result.Command.empty() ? Value() : Result.Command},
      {"fates", Record{{"killed", Killed},
                       {"not_killed", Result.Fates.size() - Killed},
                       {"agree", count(Result.Fates, Agreement::Agree)},
                       {"undefined", count(Result.Fates, Agreement::Undefined)},
                       {"wrong", count(Result.Fates, Agreement::Wrong)}}},
      {"passed", Result.passed()},
      {"differences", differenceTable(Run, Result).records()}};
}

void printVerification(const Results &Run, const VerifyPlan &Plan,
                       const Verification &Result, Format As) {
  if (As == Format::Text)
    printVerifyText(Run, Plan, Result);
  else if (As == Format::Csv)
    differenceTable(Run, Result).printCsv(llvm::outs());
  else
    printJson(llvm::outs(), verifyRecord(Run, Plan, Result));
}

} // namespace fep
