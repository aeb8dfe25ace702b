#include "results/StoreGoals.h"

#include "analysis/adequacy/Coverage.h"
#include "analysis/suite/BitMatrix.h"
#include "model/Imports.h"
#include "results/MutantColumns.h"

namespace fep {

/// Adds an item for each mutant, and returns their indices.
static std::vector<unsigned> addMutants(Goals &Into, const Results &Run,
                                        const MutantColumns &Columns,
                                        llvm::StringRef Kind) {
  std::vector<unsigned> Added;
  for (const auto &[M, Tests] : llvm::zip_equal(Run.Subject.Mutants, Columns)) {
    Added.push_back(Into.Items.size());
    Into.Items.push_back({Kind, M.Id, Tests});
  }
  return Added;
}

static void addCoverage(Goals &Into, const Results &Run,
                        const Infeasibles &Excluded) {
  PerKind<unsigned> Starts;
  for (const ComponentKind Kind : AllKinds) {
    Starts[Kind] = Into.Items.size();
    const std::vector<Component> &All = Run.Subject.Components[Kind];
    const auto Row = [&](size_t Test) -> auto & {
      return Run.Histories[Test].Covered[Kind];
    };
    for (auto [C, Tests] :
         llvm::zip_equal(All, transpose(Run.Tests.size(), All.size(), Row)))
      Into.Items.push_back({name(Kind), C.Id, std::move(Tests)});
  }
  for (const Criterion &C : allCriteria()) {
    if (!Run.Subject.records(C.Kinds.front()))
      continue;
    Into.All.push_back({C.Name.str(), {}});
    for (const ComponentRef Which : requirementsOf(C, Run.Subject, Excluded))
      Into.All.back().Items.push_back(Starts[Which.Kind] + Which.Index);
  }
}

llvm::Expected<Goals> goalsOf(StoreReader &Store, const Infeasibles &Excluded) {
  const Results &Run = Store.results();
  const bool HasInfections = !Run.hasOnlyHistories() && !hasOnlyMatrices(Run);
  std::vector Leasts = {Verdict::Different};
  if (HasInfections)
    Leasts.push_back(Verdict::Survived);
  auto Columns = readMutantColumns(Store, Leasts);
  if (!Columns)
    return Columns.takeError();
  Goals Found;
  Goal Kills = {MutationGoal,
                addMutants(Found, Run, Columns->front(), "mutant")};
  addCoverage(Found, Run, Excluded);
  if (!Run.hasOnlyHistories())
    Found.All.push_back(std::move(Kills));
  if (HasInfections)
    Found.All.push_back(
        {WeakGoal, addMutants(Found, Run, Columns->back(), "infection")});
  if (!Run.Faults.empty())
    Found.All.push_back({FaultGoal, {}});
  for (const Fault &F : Run.Faults) {
    Found.All.back().Items.push_back(Found.Items.size());
    Found.Items.push_back({"fault", F.Name, F.Tests});
  }
  return Found;
}

Candidates candidatesOf(const Results &Run) {
  Candidates Found;
  Found.Costs.resize(Run.Tests.size(), 1);
  Found.Programs = Run.wholePrograms();
  for (const auto &[Index, T] : llvm::enumerate(Run.Tests)) {
    Found.Tests.push_back(Run.takesPart(Index));
    Found.Cases.push_back(T.CaseOf.has_value());
  }
  return Found;
}

static std::vector<std::string> goalsTo(Depth Deepest, const Results &Run) {
  std::vector<std::string> Names;
  for (const Criterion &C : allCriteria())
    if (C.depth() <= std::min(Run.Subject.Recorded, Deepest) &&
        !Run.Subject.components(C.Kinds).empty())
      Names.push_back(C.Name.str());
  if (!Run.hasOnlyHistories())
    Names.emplace_back(MutationGoal);
  return Names;
}

// A suite that kept every du-path would keep many tests that find nothing more.
std::vector<std::string> usualGoals(const Results &Run) {
  return goalsTo(Depth::Pairs, Run);
}

std::vector<std::string> selectorsGoals(const Results &Run) {
  return goalsTo(Depth::Paths, Run);
}

} // namespace fep
