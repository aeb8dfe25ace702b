#include "analysis/suite/Cover.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Heuristics.h"
#include "analysis/suite/Search.h"
#include "analysis/suite/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <ctime>

namespace fep {

std::vector<llvm::BitVector> rowsOf(llvm::ArrayRef<Requirement> Requirements,
                                    size_t Tests) {
  return transpose(Requirements.size(), Tests,
                   [&](size_t I) -> auto & { return Requirements[I].Tests; });
}

/// Raises the lower bound of \p Found to \p Bound, if that is higher. Allows
/// for a rounding error in \p Bound.
static void raiseBound(PartCover &Found, const Core &Part, double Bound) {
  constexpr double Tolerance = 1e-6;
  Bound *= 1 - Tolerance;
  if (llvm::all_of(Part.Costs, [](double C) { return C == std::floor(C); }))
    Bound = std::ceil(Bound);
  Found.LowerBound = std::max(Found.LowerBound, Bound);
  Found.Optimal |= Found.LowerBound >= Part.costOf(Found.Tests);
}

/// A lower bound on the cost of a cover. Each test starts with its cost as
/// credit. Each requirement charges all its tests the least credit that any of
/// them has left. No test pays more than its cost, so no cover costs less than
/// the charges.
static double chargedBound(const Core &Part) {
  std::vector<double> Left = Part.Costs;
  double Bound = 0;
  for (const Requirement &R : Part.Requirements) {
    double Charge = INFINITY;
    forEachBit(R.Tests,
               [&](unsigned T) { Charge = std::min(Charge, Left[T]); });
    forEachBit(R.Tests, [&](unsigned T) { Left[T] -= Charge; });
    Bound += Charge * R.Hits;
  }
  return Bound;
}

static PartCover search(const Core &Part) {
  PartCover Found = {coverBy(Heuristic::Greedy, Part)};
  raiseBound(Found, Part, chargedBound(Part));
  Found.Tests = improve(Part, Found.Tests, Found.LowerBound);
  raiseBound(Found, Part, 0);
  return Found;
}

static llvm::Error prove(PartCover &Found, const Core &Part,
                         std::optional<double> Seconds) {
  llvm::Expected<PartCover> Answer = solve(Part, Found.Tests, Seconds);
  if (!Answer)
    return Answer.takeError();
  if (Part.isCoveredBy(Answer->Tests)) {
    Found.Optimal = Answer->Optimal;
    if (Part.costOf(Answer->Tests) < Part.costOf(Found.Tests))
      Found.Tests = Answer->Tests;
  }
  raiseBound(Found, Part, Answer->LowerBound);
  return llvm::Error::success();
}

namespace {

/// Puts the covers of the parts together.
class Joined {
public:
  explicit Joined(std::vector<double> Costs) : Costs(std::move(Costs)) {}

  void add(const Core &Part, const PartCover &Found) {
    for (const unsigned Test : Found.Tests.set_bits())
      Result.Tests.push_back(Part.Origins[Test]);
    Result.Optimal &= Found.Optimal;
    Result.LowerBound +=
        Found.Optimal ? Part.costOf(Found.Tests) : Found.LowerBound;
  }

  Cover with(llvm::ArrayRef<unsigned> Taken) {
    for (const unsigned Test : Taken) {
      Result.Tests.push_back(Test);
      Result.LowerBound += Costs[Test];
    }
    llvm::sort(Result.Tests);
    for (const unsigned Test : Result.Tests)
      Result.Cost += Costs[Test];
    if (Result.Optimal)
      Result.LowerBound = Result.Cost;
    return Result;
  }

private:
  std::vector<double> Costs;
  Cover Result = {.Tests = {}, .Optimal = true};
};

} // namespace

static double cpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

llvm::Expected<Cover> minimumCover(CoverProblem Problem,
                                   std::optional<double> CpuSeconds) {
  const double Start = cpuSeconds();
  Joined Whole(Problem.Costs);
  const Core Left = reduce(std::move(Problem));
  const std::vector<Core> Parts = independentParts(Left);
  for (const auto &[Index, Part] : llvm::enumerate(Parts)) {
    PartCover Found = search(Part);
    // Each part gets an equal share of the time that is left. So time that a
    // small part does not use goes to the larger ones.
    std::optional<double> Share;
    if (CpuSeconds)
      Share = (Start + *CpuSeconds - cpuSeconds()) /
              static_cast<double>(Parts.size() - Index);
    if (!Found.Optimal && Share.value_or(1) > 0)
      if (llvm::Error E = prove(Found, Part, Share))
        return E;
    Whole.add(Part, Found);
  }
  return Whole.with(Left.Taken);
}

Cover searchedCover(CoverProblem Problem) {
  Joined Whole(Problem.Costs);
  const Core Left = reduce(std::move(Problem));
  for (const Core &Part : independentParts(Left))
    Whole.add(Part, search(Part));
  return Whole.with(Left.Taken);
}

Cover heuristicCover(CoverProblem Problem, Heuristic Rule) {
  Joined Whole(Problem.Costs);
  Core Left = takeGiven(std::move(Problem));
  PartCover Found = {coverBy(Rule, Left)};
  // The bound is best when the requirements with few tests charge first.
  dropImpliedRequirements(Left);
  raiseBound(Found, Left, chargedBound(Left));
  Whole.add(Left, Found);
  return Whole.with(Left.Taken);
}

} // namespace fep
