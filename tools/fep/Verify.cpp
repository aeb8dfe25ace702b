#include "verify/Verify.h"
#include "Commands.h"
#include "Measured.h"
#include "results/Wording.h"
#include "support/Table.h"
#include "support/Text.h"
#include "verify/Builder.h"
#include "verify/Sample.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>
#include <map>

namespace fep {

namespace {

class VerifyCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.integer({"--sample", "N", "Mutants to compile (default: 200)"},
                 MutantCount, 1);
    Line.integer(
        {"--sample-tests", "N", "Tests of a pool to run each on (default: 50)"},
        TestCount, 1);
    Line.texts({"--mutant", "ID", "Verify this mutant rather than a sample"},
               Ids);
    Line.trailing("More flags for linking, such as -lz", LinkFlags);
    Line.example("fep verify");
    Line.example("fep verify --sample 500 --sample-tests 100 --seed 1");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  uint64_t MutantCount = 200;
  uint64_t TestCount = 50;
  std::vector<std::string> Ids;
  std::vector<std::string> LinkFlags;
};

} // namespace

static llvm::Expected<std::vector<size_t>>
findMutants(llvm::ArrayRef<Mutant> Mutants, llvm::ArrayRef<std::string> Ids) {
  std::vector<size_t> Indices;
  for (const std::string &Id : Ids) {
    const auto Matches = [&](const Mutant &M) { return M.Id.starts_with(Id); };
    if (const auto Count = llvm::count_if(Mutants, Matches); Count != 1)
      return badInput(
          Count == 0
              ? fmt::format("there is no mutant '{}'", printable(Id))
              : fmt::format("{} mutants' ids start with '{}'", Count, Id),
          {"'fep export mutants' lists the ids"});
    const size_t Index = llvm::find_if(Mutants, Matches) - Mutants.begin();
    if (!llvm::is_contained(Indices, Index))
      Indices.push_back(Index);
  }
  return Indices;
}

/// A project's whole command is one more cell, since `make` gives no other.
static std::vector<CheckedCell> countedCells(const Verification &Result) {
  std::vector<CheckedCell> Cells = Result.Cells;
  if (!Result.Command.empty())
    llvm::append_range(Cells, Result.Fates);
  return Cells;
}

static std::string testName(const Results &Run, const Verification &Result,
                            const CheckedCell &Cell) {
  if (Cell.TestIndex)
    return Run.Tests[*Cell.TestIndex].Name;
  return Result.Command.empty() ? "the pool" : Result.Command;
}

static Table differences(const Results &Run, const Verification &Result) {
  Table Listing({"class", "mutant", "operator", "file", "line", "test",
                 "stored", "stand_alone", "evidence", "is_fate"});
  for (const CheckedCell &Cell :
       llvm::concat<const CheckedCell>(Result.Cells, Result.Fates))
    if (Cell.Class != Agreement::Agree)
      Listing.add({name(Cell.Class), Cell.Change->Id, Cell.Change->Operator,
                   Cell.Change->Where.File, Cell.Change->Where.Line,
                   testName(Run, Result, Cell), verdictName(Cell.Stored),
                   verdictName(Cell.StandAlone), Cell.Evidence,
                   !Cell.TestIndex});
  return Listing;
}

static size_t killedFates(const Verification &Result) {
  return std::ranges::count_if(Result.Fates, isKill, &CheckedCell::Stored);
}

/// Each mutant's fate if it is of \p Class, the first such cell, and the tests
/// of the others.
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
          Cell.TestIndex ? "" : " fate", printable(testName(Run, Result, Cell)),
          verdictName(Cell.Stored).str(), verdictName(Cell.StandAlone).str());
    };
    const CheckedCell &First = *Cells.front();
    Print(First);
    if (!First.Evidence.empty())
      llvm::outs() << "  " << printable(First.Evidence) << '\n';
    std::vector<std::string> Others;
    for (const CheckedCell *Cell : llvm::drop_begin(Cells))
      if (Cell->TestIndex)
        Others.push_back(testName(Run, Result, *Cell));
    if (!Others.empty())
      llvm::outs() << "  also on " << someOf(Others, MostTests) << '\n';
    if (First.TestIndex && !Cells.back()->TestIndex)
      Print(*Cells.back());
  }
}

static void printText(const Results &Run, const VerifyPlan &Plan,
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

static Record record(const Results &Run, const VerifyPlan &Plan,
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
      {"differences", differences(Run, Result).records()}};
}

llvm::Expected<ExitCode> VerifyCommand::run(const CommonOptions &Common) {
  auto Store = StoreReader::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = (*Store)->results();
  warnOfChangedTests(Run, Common.Store);
  // No advice on mutants would help a store that cannot be built.
  if (llvm::Error E = checkBuildable(Run, "verify"))
    return E;
  if (llvm::Error E = requireMutants(Run))
    return E;
  const bool IsPool = !Run.From.isProject();
  std::vector<size_t> Tests =
      sampleTests(Run, IsPool ? TestCount : Run.Tests.size(), Common.Seed);
  std::erase_if(
      Tests, [&](size_t Index) { return Run.Tests[Index].CaseOf.has_value(); });
  llvm::Expected<llvm::BitVector> NotRun = mutantsNotRun(**Store, Tests);
  if (!NotRun)
    return NotRun.takeError();
  llvm::Expected<llvm::BitVector> Killed = mutantsKilled(**Store);
  if (!Killed)
    return Killed.takeError();
  llvm::Expected<std::vector<size_t>> Mutants =
      Ids.empty() ? sampleByFate(Run.Subject.Mutants, MutantCount, Common.Seed,
                                 NotRun->reset(*Killed), *Killed)
                  : findMutants(Run.Subject.Mutants, Ids);
  if (!Mutants)
    return Mutants.takeError();
  const VerifyPlan Plan{*Mutants, Tests, LinkFlags, Common.Jobs};
  llvm::Expected<Verification> Result = verify(**Store, Plan);
  if (!Result)
    return Result.takeError();

  if (Common.Output == Format::Text)
    printText(Run, Plan, *Result);
  else if (Common.Output == Format::Csv)
    differences(Run, *Result).printCsv(llvm::outs());
  else
    printJson(llvm::outs(), record(Run, Plan, *Result));
  return Result->passed() ? ExitCode::Done : ExitCode::Missed;
}

std::unique_ptr<Command> makeVerifyCommand() {
  return std::make_unique<VerifyCommand>();
}

} // namespace fep
