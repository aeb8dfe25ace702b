#include "results/StoreGoals.h"

#include "analysis/adequacy/Coverage.h"
#include "analysis/suite/BitMatrix.h"
#include "model/Imports.h"

namespace fep {

using llvm::BitVector;

/// Adds an item for each mutant. A test meets the item if its verdict on the
/// mutant is \p Least or higher.
static llvm::Expected<std::vector<unsigned>> addMutants(Goals &Into,
                                                        StoreReader &Store,
                                                        Verdict Least,
                                                        llvm::StringRef Kind) {
  const std::vector<Mutant> &Mutants = Store.results().Subject.Mutants;
  std::vector Rows(Store.results().Tests.size(), BitVector(Mutants.size()));
  if (llvm::Error E =
          Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Rows[Test] = cellsFrom(Least, Row);
          }))
    return E;
  std::vector<unsigned> Added;
  for (auto [M, Tests] :
       llvm::zip_equal(Mutants, transpose(Rows, Mutants.size()))) {
    Added.push_back(Into.Items.size());
    Into.Items.push_back({Kind, M.Id, std::move(Tests)});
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
    if (C.depth() > Run.Subject.Recorded)
      continue;
    Into.All.push_back({C.Name.str(), {}});
    for (const ComponentRef Which : requirementsOf(C, Run.Subject, Excluded))
      Into.All.back().Items.push_back(Starts[Which.Kind] + Which.Index);
  }
}

llvm::Expected<Goals> goalsOf(StoreReader &Store, const Infeasibles &Excluded) {
  const Results &Run = Store.results();
  Goals Found;
  Goal Kills = {MutationGoal, {}}, Infections = {WeakGoal, {}};
  if (llvm::Error E = addMutants(Found, Store, Verdict::Different, "mutant")
                          .moveInto(Kills.Items))
    return E;
  addCoverage(Found, Run, Excluded);
  if (!Run.hasOnlyHistories())
    Found.All.push_back(std::move(Kills));
  if (!Run.hasOnlyHistories() && !hasOnlyMatrices(Run)) {
    if (llvm::Error E = addMutants(Found, Store, Verdict::Survived, "infection")
                            .moveInto(Infections.Items))
      return E;
    Found.All.push_back(std::move(Infections));
  }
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
