#include "suite/Cover.h"

#include "suite/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

namespace fep {

using llvm::BitVector;

static double costOf(const Core &Problem, const BitVector &Tests) {
  double Cost = 0;
  for (const unsigned Test : Tests.set_bits())
    Cost += Problem.Costs[Test];
  return Cost;
}

static bool covers(const Core &Problem, const BitVector &Tests) {
  return llvm::all_of(Problem.Requirements, [&](const Requirement &R) {
    BitVector Chosen = R.Tests;
    return (Chosen &= Tests).count() >= R.Hits;
  });
}

/// Chvatal's rule: take the test that meets most open requirements for its
/// cost, until none is open.
static BitVector greedyCover(const Core &Problem) {
  const std::vector<BitVector> Met = Problem.requirementsByTest();
  std::vector<double> Gains;
  for (const BitVector &Requirements : Met)
    Gains.push_back(Requirements.count());
  std::vector<unsigned> Hits(Problem.Requirements.size());
  BitVector Spare(Met.size(), true);
  for (size_t Open = Hits.size(); Open > 0;) {
    unsigned Best = Spare.find_first();
    for (const unsigned Test : Spare.set_bits())
      if (Gains[Test] * Problem.Costs[Best] > Gains[Best] * Problem.Costs[Test])
        Best = Test;
    Spare.reset(Best);
    for (const unsigned Index : Met[Best].set_bits()) {
      if (++Hits[Index] != Problem.Requirements[Index].Hits)
        continue;
      --Open;
      for (const unsigned Test : Problem.Requirements[Index].Tests.set_bits())
        --Gains[Test];
    }
  }
  return Spare.flip();
}

/// Always holds a cover, and the best bound that can be trusted.
static llvm::Expected<SolverAnswer> coverCore(const Core &Problem,
                                              std::optional<double> Seconds) {
  if (Problem.Requirements.empty())
    return SolverAnswer{{}, 0, true};
  llvm::Expected<SolverAnswer> Answer = solve(Problem, Seconds);
  if (!Answer)
    return Answer;
  const bool Found = covers(Problem, Answer->Tests);
  if (Found && Answer->Optimal)
    return Answer;

  const BitVector Greedy = greedyCover(Problem);
  if (!Found || costOf(Problem, Greedy) < costOf(Problem, Answer->Tests))
    Answer->Tests = Greedy;
  constexpr double SolverTolerance = 1e-6;
  Answer->LowerBound =
      std::max(0.0, Answer->LowerBound * (1 - SolverTolerance));
  if (llvm::all_of(Problem.Costs, [](double C) { return C == std::floor(C); }))
    Answer->LowerBound = std::ceil(Answer->LowerBound);
  Answer->Optimal = Answer->LowerBound == costOf(Problem, Answer->Tests);
  return Answer;
}

llvm::Expected<Cover> minimumCover(CoverProblem Problem,
                                   std::optional<double> CpuSeconds) {
  const std::vector<double> Costs = Problem.Costs;
  const Core Left = reduce(std::move(Problem));
  llvm::Expected<SolverAnswer> Answer = coverCore(Left, CpuSeconds);
  if (!Answer)
    return Answer.takeError();

  Cover Result = {Left.Taken, 0, Answer->LowerBound, Answer->Optimal};
  for (const unsigned Test : Left.Taken)
    Result.LowerBound += Costs[Test];
  for (const unsigned Test : Answer->Tests.set_bits())
    Result.Tests.push_back(Left.Origins[Test]);
  llvm::sort(Result.Tests);
  for (const unsigned Test : Result.Tests)
    Result.Cost += Costs[Test];
  if (Result.Optimal)
    Result.LowerBound = Result.Cost;
  return Result;
}

} // namespace fep
