#include "results/TestOrder.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Order.h"
#include "results/Prerequisites.h"
#include "results/StoreGoals.h"

namespace fep {

static llvm::Expected<llvm::BitVector> firstTests(const SuiteEvidence &From,
                                                  const SuiteSources &Sources,
                                                  const OrderPlan &Plan) {
  llvm::BitVector Tests = From.Among.given();
  if (!Plan.First.empty()) {
    llvm::Expected<llvm::BitVector> Named = readSuite(Plan.First, From.Names);
    if (!Named)
      return Named.takeError();
    Tests |= *Named &= From.Among.Tests;
  }
  if (!Plan.MinimizedFirst)
    return Tests;
  const bool IsUsual = Sources.Criteria.empty() && Sources.Matrices.empty();
  const llvm::BitVector Items =
      IsUsual ? From.Known.itemsOf(usualGoals(From.Store->results()))
              : From.Items;
  llvm::Expected<Cover> Best = minimumCover(
      From.Among.problem(distinctRequirements(From.Known, Items, From.Among)),
      DefaultSolverSeconds);
  if (!Best)
    return Best.takeError();
  return Tests |= bitsAt(Best->Tests, Tests.size());
}

llvm::Expected<TestOrder> orderTests(const SuiteEvidence &From,
                                     const SuiteSources &Sources,
                                     const OrderPlan &Plan) {
  std::string By = Plan.By;
  const bool IsOfExposure = By.ends_with("fep");
  if (IsOfExposure)
    if (llvm::Error E = requireExposure(From.Store->results(), "--by " + By))
      return E;
  if (By.empty())
    By = From.Wanted == std::vector<std::string>{MutationGoal}
             ? "additional-kills"
             : "additional-coverage";
  llvm::Expected<llvm::BitVector> Ahead = firstTests(From, Sources, Plan);
  if (!Ahead)
    return Ahead.takeError();

  std::unique_ptr<Award> Worth;
  if (IsOfExposure) {
    Worth =
        exposureAward(From.Store->results().Subject, From.Known, From.Among);
  } else {
    std::vector<Requirement> Sets =
        distinctRequirements(From.Known, From.Items, From.Among);
    if (By.ends_with("kills"))
      for (Requirement &R : Sets)
        R.Copies = 1;
    Worth = setAward(Sets, From.Names.size());
  }
  std::vector<unsigned> Order = prioritize(
      *Worth, By.starts_with("total") ? Strategy::Total : Strategy::Additional,
      From.Among, *Ahead);
  return TestOrder{std::move(Order), Ahead->count(), By};
}

} // namespace fep
