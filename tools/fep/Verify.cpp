#include "verify/Verify.h"
#include "Commands.h"
#include "Measured.h"
#include "report/Table.h"
#include "report/Text.h"
#include "report/Wording.h"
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
    Line.integer({"--sample-tests", "N", "Tests to run each on (default: 50)"},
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

static Table differences(const Results &Run, const Verification &Result) {
  Table Listing({"class", "mutant", "operator", "file", "line", "test",
                 "stored", "stand_alone", "evidence"});
  for (const CheckedCell &Cell : Result.Cells)
    if (Cell.Class != Agreement::Agree)
      Listing.add({name(Cell.Class), Cell.Change->Id, Cell.Change->Operator,
                   Cell.Change->Where.File, Cell.Change->Where.Line,
                   Run.Tests[Cell.TestIndex].Name, verdictName(Cell.Stored),
                   verdictName(Cell.StandAlone), Cell.Evidence});
  return Listing;
}

/// The first cell of \p Class of each mutant, and the tests of its others.
static void printCells(const Results &Run, const Verification &Result,
                       Agreement Class) {
  constexpr size_t MostMutants = 20;
  constexpr size_t MostTests = 8;
  std::map<const Mutant *, std::vector<const CheckedCell *>> ByMutant;
  for (const CheckedCell &Cell : Result.Cells)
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
    std::vector<std::string> Tests;
    for (const CheckedCell *Cell : Cells)
      Tests.push_back(Run.Tests[Cell->TestIndex].Name);
    const CheckedCell &First = *Cells.front();
    llvm::outs() << fmt::format(
        "\n{}: {} [{} {}]\n  {} on {}: stored {}, stand-alone {}\n",
        placeText(M->Where), changeText(*M, ScreenWidth / 2), M->Operator,
        M->Id, name(Class).str(), Tests.front(),
        verdictName(First.Stored).str(), verdictName(First.StandAlone).str());
    if (!First.Evidence.empty())
      llvm::outs() << "  " << printable(First.Evidence) << '\n';
    if (Tests.size() > 1)
      llvm::outs() << "  also on "
                   << someOf(llvm::ArrayRef(Tests).drop_front(), MostTests)
                   << '\n';
  }
}

static void printText(const Results &Run, const VerifyPlan &Plan,
                      const Verification &Result) {
  static constexpr std::pair<Agreement, const char *> Meanings[] = {
      {Agreement::Agree, "the stand-alone mutant gives the stored verdict"},
      {Agreement::Undefined, "it differs, and its behaviour is undefined"},
      {Agreement::Budget, "it survives, but past the step budget"},
      {Agreement::Wrong, "it differs, with no excuse"}};
  llvm::outs() << counted(Plan.Mutants.size(), "mutant") << " by "
               << counted(Plan.Tests.size(), "test") << ": "
               << counted(Result.Cells.size(), "cell") << "\n\n";
  std::vector<std::vector<std::string>> Lines;
  for (const auto &[Class, Meaning] : Meanings)
    Lines.push_back({name(Class).str(), grouped(Result.count(Class)), Meaning});
  printAligned(llvm::outs(), Lines, {false, true, false});

  if (Result.passed()) {
    llvm::outs() << "\nPassed: no wrong cell.\n";
  } else if (const size_t Wrong = Result.count(Agreement::Wrong)) {
    printCells(Run, Result, Agreement::Wrong);
    llvm::outs() << "\nFailed: " << counted(Wrong, "wrong cell") << ".\n";
  } else {
    printCells(Run, Result, Agreement::Undefined);
    llvm::outs() << fmt::format("\nFailed: {:.2f}% of the cells are undefined, "
                                "and at most {}% may be.\n",
                                Result.undefinedPercent(),
                                MostUndefinedPercent);
  }
}

llvm::Expected<ExitCode> VerifyCommand::run(const CommonOptions &Common) {
  auto Store = StoreReader::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = (*Store)->results();
  // No advice on mutants would help a store that cannot be built.
  if (llvm::Error E = checkBuildable(Run, "verify"))
    return E;
  if (llvm::Error E = requireMutants(Run))
    return E;
  const std::vector<size_t> Tests = sampleTests(Run, TestCount, Common.Seed);
  llvm::Expected<llvm::BitVector> NotRun = mutantsNotRun(**Store, Tests);
  if (!NotRun)
    return NotRun.takeError();
  llvm::Expected<std::vector<size_t>> Mutants =
      Ids.empty() ? sampleMutants(Run.Subject.Mutants, MutantCount, Common.Seed,
                                  *NotRun)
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
    printJson(llvm::outs(),
              {{"mutants", Plan.Mutants.size()},
               {"tests", Plan.Tests.size()},
               {"cells", Result->Cells.size()},
               {"agree", Result->count(Agreement::Agree)},
               {"undefined", Result->count(Agreement::Undefined)},
               {"budget", Result->count(Agreement::Budget)},
               {"wrong", Result->count(Agreement::Wrong)},
               {"passed", Result->passed()},
               {"differences", differences(Run, *Result).records()}});
  return Result->passed() ? ExitCode::Done : ExitCode::Missed;
}

std::unique_ptr<Command> makeVerifyCommand() {
  return std::make_unique<VerifyCommand>();
}

} // namespace fep
