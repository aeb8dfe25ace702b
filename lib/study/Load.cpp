#include "study/Load.h"

#include "analysis/adequacy/Coverage.h"
#include "analysis/adequacy/FlowEstimates.h"
#include "exchange/MatrixInput.h"
#include "model/ExclusionText.h"
#include "report/text/Listings.h"
#include "results/StoreGoals.h"
#include "study/Traits.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace fep {

static void chooseTests(StudySubject &Into, const Results &Run) {
  Into.Tests = TestNames(Run.Tests).all();
  Into.Among = candidatesOf(Run);
  if (const std::vector<std::string> Aside = Run.setAside(); !Aside.empty())
    Into.Notes.push_back(fmt::format("the run set aside {}: {}.",
                                     counted(Aside.size(), "test"),
                                     someOf(Aside, 3)));
  // A whole test program would do the work of all its cases, so it is left out.
  if (Into.Among.Programs.any())
    Into.Notes.push_back(
        fmt::format("cases take the place of {}.",
                    counted(Into.Among.Programs.count(), "test program")));
  Into.Among.Tests.reset(Into.Among.Programs);
  for (Item &Each : Into.Known.Items)
    Each.Tests &= Into.Among.Tests;
}

static void findDeletions(StudySubject &Into, const Program &Subject) {
  std::map<unsigned, unsigned> ByStatement;
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if ((M.Operator == "sdl" || M.Operator == "SSDL") && M.Owner &&
        M.Where == Subject.statements()[*M.Owner].Where)
      ByStatement[*M.Owner] = Index;
  if (const Goal *Definitions = Into.Known.named("all-defs"))
    for (const auto &[Item, Each] : llvm::zip_equal(
             Definitions->Items, Subject.Components[ComponentKind::Definition]))
      if (const auto Own = ByStatement.find(
              Each.needed(ComponentKind::Statement).value_or(UINT32_MAX));
          Own != ByStatement.end() && Each.Detail != OwnValue)
        Into.Deleted.push_back({Item, Own->second});
}

static void describeProgram(StudySubject &Into, const Results &Run) {
  if (!Run.Subject.Graphs.empty())
    Into.Traits = traitsOf(Run.Subject);
  findDeletions(Into, Run.Subject);
  for (const History &Past : Run.Histories)
    Into.AnalysisSeconds += Past.Spent.Seconds;
  for (const unsigned Test : Into.Among.Tests.set_bits())
    Into.TestSeconds +=
        Run.Histories[Test].Seconds / static_cast<double>(Into.testCount());
}

llvm::Expected<StudySubject> studySubjectOf(StoreReader &Store,
                                            const Tally &Counts,
                                            const Infeasibles &Excluded,
                                            llvm::StringRef Criterion) {
  const Results &Run = Store.results();
  StudySubject Made;
  Made.Name = Run.From.ProgramName.empty()
                  ? llvm::sys::path::filename(Run.From.Project).str()
                  : Run.From.ProgramName;
  Made.Provenance = originRecord(Run);
  if (!Run.From.Arguments.empty())
    Made.Command =
        "fep " +
        llvm::join(llvm::map_range(Run.From.Arguments, shellWord), " ");
  if (llvm::Error E = goalsOf(Store, Excluded).moveInto(Made.Known))
    return E;
  chooseTests(Made, Run);
  for (const auto &[Index, M] : llvm::enumerate(Run.Subject.Mutants))
    Made.Mutants.push_back({M.Operator, M.Owner, Counts.trials(Index),
                            Counts.fate(Index) == Fate::Equivalent});
  Made.Selectable = Made.Known.itemsOf(selectorsGoals(Run));
  Made.Required = Made.Known.named(Criterion)->Items;
  describeProgram(Made, Run);
  if (const auto *Wanted = criterionNamed(Criterion)) {
    const auto All = requirementsOf(*Wanted, Run.Subject, Excluded);
    Made.Infeasible = scoreOf(All, Counts, Excluded).Excluded;
    for (const ComponentRef Which : All)
      Made.StatementsOf.push_back(statementsOf(Run.Subject, Which));
  } else
    // Tests may infect an equivalent mutant, but it counts for nothing.
    llvm::erase_if(Made.Required,
                   [&, First = Made.Required.empty()
                                   ? 0
                                   : Made.Required.front()](unsigned Index) {
                     return Made.Mutants[Index - First].IsEquivalent;
                   });
  if (const auto Options = narrowingOptions(Run.From); !Options.empty())
    Made.Notes.push_back(
        fmt::format("the run was narrowed by {}.", someOf(Options, 5)));
  return Made;
}

void keepMutatedFunctions(StudySubject &Of, const Program &Subject,
                          const Infeasibles &Excluded,
                          llvm::StringRef Criterion) {
  std::set<std::pair<llvm::StringRef, llvm::StringRef>> Mutated;
  for (const Mutant &M : Subject.Mutants)
    Mutated.emplace(M.Where.File, M.Function);
  std::set<std::string> Others;
  std::vector<unsigned> Kept;
  Of.Infeasible = 0;
  for (const auto [Index, Which] :
       llvm::zip_equal(Of.Required, requirementsOf(*criterionNamed(Criterion),
                                                   Subject, Excluded))) {
    const Component &C = Subject[Which];
    // Imported coverage may name no function.
    if (!C.Function.empty() && !Mutated.contains({C.Where.File, C.Function})) {
      Others.insert(C.Function);
      continue;
    }
    Kept.push_back(Index);
    Of.Infeasible += Excluded.contains(Which) ? 1 : 0;
  }
  Of.Required = std::move(Kept);
  Of.StatementsOf.clear();
  if (!Others.empty())
    Of.Notes.push_back(
        fmt::format("functions with no mutants take no part: {}.",
                    someOf(std::vector(Others.begin(), Others.end()), 3)));
}

static llvm::Error addColumns(StudySubject &Into, TestNames &Tests,
                              const std::string &Path, const char *Name) {
  llvm::Expected<MatrixColumns> Read =
      readColumns(Path, Tests, /*MayAdd=*/Into.Known.All.empty());
  if (!Read)
    return Read.takeError();
  if (Read->Ids.empty())
    return badInput(fmt::format("'{}' has no columns but 'test'", Path));
  if (Read->HasEmptyCell)
    return badInput(
        fmt::format("'{}' has empty cells, which would bias a study", Path),
        {"export it from a complete 'fep run', or fill in each 0"});
  if (!Read->Named.all())
    return badInput(
        fmt::format("'{}' has no row for test '{}'", Path,
                    printable(Tests[Read->Named.find_first_unset()])),
        {"give both matrices the same tests"});
  Into.Known.addColumns(Name, std::move(Read->Ids), std::move(Read->Tests));
  return llvm::Error::success();
}

llvm::Expected<StudySubject> studySubjectOf(const std::string &Coverage,
                                            const std::string &Faults) {
  StudySubject Made;
  std::error_code Unknown;
  Made.Name = std::filesystem::absolute(Coverage, Unknown)
                  .lexically_normal()
                  .parent_path()
                  .filename();
  TestNames Tests;
  if (llvm::Error E = addColumns(Made, Tests, Coverage, ColumnKind))
    return E;
  if (!Faults.empty())
    if (llvm::Error E = addColumns(Made, Tests, Faults, FaultGoal))
      return E;
  Made.Tests = Tests.all();
  Made.Required = Made.Known.All.front().Items;
  Made.Among.Tests.resize(Made.Tests.size(), true);
  Made.Among.Costs.resize(Made.Tests.size(), 1);
  return Made;
}

} // namespace fep
