#include "analysis/suite/Solver.h"

#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include <Cbc_C_Interface.h>
#include <CoinError.hpp>
#include <memory>

namespace fep {

/// The cost that the solver sees as 1. Its tolerances are absolute, so costs
/// such as microseconds must be scaled up, but not beyond its range.
static double costUnit(llvm::ArrayRef<double> Costs) {
  constexpr double WidestRatio = 1e12;
  return std::max(*llvm::min_element(Costs),
                  *llvm::max_element(Costs) / WidestRatio);
}

static void load(Cbc_Model *Model, const Core &Problem, double Unit) {
  std::vector<CoinBigIndex> Starts = {0};
  std::vector<int> Rows;
  for (const llvm::BitVector &Met : Problem.requirementsByTest()) {
    for (const unsigned Row : Met.set_bits())
      Rows.push_back(static_cast<int>(Row));
    Starts.push_back(static_cast<CoinBigIndex>(Rows.size()));
  }
  std::vector<double> Costs;
  for (const double Cost : Problem.Costs)
    Costs.push_back(Cost / Unit);
  std::vector<double> Hits;
  for (const Requirement &R : Problem.Requirements)
    Hits.push_back(R.Hits);
  // All entries of the matrix are 1. Each test is in some requirement, so the
  // vector is long enough to serve as the tests' upper bounds too.
  const std::vector<double> Ones(Rows.size(), 1);
  const int Tests = static_cast<int>(Costs.size());
  Cbc_loadProblem(Model, Tests, static_cast<int>(Hits.size()), Starts.data(),
                  Rows.data(), Ones.data(), nullptr, Ones.data(), Costs.data(),
                  Hits.data(), nullptr);
  for (int Test = 0; Test < Tests; ++Test)
    Cbc_setInteger(Model, Test);
}

llvm::Expected<PartCover> solve(const Core &Problem,
                                const llvm::BitVector &Start,
                                std::optional<double> CpuSeconds) {
  const std::unique_ptr<Cbc_Model, decltype(&Cbc_deleteModel)> Owner(
      Cbc_newModel(), Cbc_deleteModel);
  Cbc_Model *Model = Owner.get();
  const double Unit = costUnit(Problem.Costs);
  try {
    load(Model, Problem, Unit);
    Cbc_setLogLevel(Model, 0);
    std::vector<double> Values(Start.size());
    for (const unsigned Test : Start.set_bits())
      Values[Test] = 1;
    Cbc_setInitialSolution(Model, Values.data());
    // The problem is reduced already, and a time limit that strikes during
    // preprocessing is reported as a finished search.
    Cbc_setParameter(Model, "preprocess", "off");
    if (CpuSeconds)
      Cbc_setMaximumSeconds(Model, *CpuSeconds);
    Cbc_solve(Model);
  } catch (const CoinError &Failure) {
    return badInput("the solver failed: " + Failure.message(),
                    {"try fewer criteria, or costs that differ less"});
  }

  PartCover Answer;
  Answer.Tests.resize(Problem.Costs.size());
  if (const double *Values = Cbc_bestSolution(Model))
    for (size_t Test = 0; Test < Problem.Costs.size(); ++Test)
      Answer.Tests[Test] = Values[Test] > 0.5;
  Answer.Optimal = Cbc_isProvenOptimal(Model) != 0;
  if (Cbc_isSecondsLimitReached(Model) != 0 &&
      Cbc_isInitialSolveProvenOptimal(Model) != 0)
    Answer.LowerBound = Cbc_getBestPossibleObjValue(Model) * Unit;
  return Answer;
}

} // namespace fep
