#include "suite/Reduce.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <gtest/gtest.h>
#include <random>

namespace fep {
namespace {

bool isSolution(const CoverProblem &Problem, llvm::ArrayRef<unsigned> Tests) {
  for (const auto &[Index, Cost] : llvm::enumerate(Problem.Costs))
    if ((Cost == 0 || llvm::is_contained(Problem.Keep, Index)) &&
        !llvm::is_contained(Tests, Index))
      return false;
  return llvm::all_of(Problem.Requirements, [&](const Requirement &R) {
    return llvm::count_if(Tests, [&](unsigned T) { return R.Tests[T]; }) >=
           std::min(R.Hits, R.Tests.count());
  });
}

double bruteForce(const CoverProblem &Problem) {
  double Least = INFINITY;
  for (unsigned Subset = 0; Subset < 1U << Problem.Costs.size(); ++Subset) {
    std::vector<unsigned> Tests;
    double Cost = 0;
    for (unsigned Index = 0; Index < Problem.Costs.size(); ++Index)
      if ((Subset >> Index & 1) != 0) {
        Tests.push_back(Index);
        Cost += Problem.Costs[Index];
      }
    if (Cost < Least && isSolution(Problem, Tests))
      Least = Cost;
  }
  return Least;
}

CoverProblem randomProblem(std::mt19937 &Random) {
  CoverProblem Problem;
  const unsigned Tests = 1 + Random() % 11;
  const unsigned Costing = Random() % 3;
  for (unsigned Index = 0; Index < Tests; ++Index) {
    const double Choices[] = {1, static_cast<double>(Random() % 9),
                              1e-7 * static_cast<double>(1 + Random() % 99)};
    Problem.Costs.push_back(Choices[Costing]);
  }
  const unsigned MostHits = 1 + Random() % 3;
  const unsigned Percent = 20 + Random() % 50;
  Problem.Requirements.resize(Random() % 16);
  for (Requirement &R : Problem.Requirements) {
    R.Hits = 1 + Random() % MostHits;
    for (unsigned Index = 0; Index < Tests; ++Index)
      R.Tests.push_back(Random() % 100 < Percent);
  }
  if (Random() % 4 == 0)
    Problem.Keep.push_back(Random() % Tests);
  return Problem;
}

TEST(Cover, AgreesWithBruteForce) {
  std::mt19937 Random(1);
  int LeftToTheSolver = 0;
  for (int Round = 0; Round < 1500; ++Round) {
    SCOPED_TRACE(Round);
    const CoverProblem Problem = randomProblem(Random);
    LeftToTheSolver += reduce(Problem).Requirements.empty() ? 0 : 1;
    const Cover Best = llvm::cantFail(minimumCover(Problem));
    ASSERT_TRUE(isSolution(Problem, Best.Tests));
    ASSERT_NEAR(Best.Cost, bruteForce(Problem), 1e-12);
    ASSERT_TRUE(Best.Optimal);
    ASSERT_EQ(Best.LowerBound, Best.Cost);
  }
  EXPECT_GT(LeftToTheSolver, 100);
}

/// The lines of the affine space with 3^Dimension points, as requirements on
/// the points. No reduction applies, and proofs are famously slow.
CoverProblem steinerTriples(unsigned Dimension) {
  const auto Points = static_cast<unsigned>(std::pow(3, Dimension));
  CoverProblem Problem;
  Problem.Costs.assign(Points, 1);
  for (unsigned A = 0; A < Points; ++A)
    for (unsigned B = 0; B < A; ++B) {
      unsigned C = 0;
      for (unsigned Place = 1; Place < Points; Place *= 3)
        C += (6 - A / Place % 3 - B / Place % 3) % 3 * Place;
      if (C < B)
        Problem.Requirements.push_back(
            {llvm::BitVector(Points).set(A).set(B).set(C)});
    }
  return Problem;
}

TEST(Cover, ProvesAnOptimumFarFromTheLinearBound) {
  const Cover Best = llvm::cantFail(minimumCover(steinerTriples(2)));
  EXPECT_EQ(Best.Cost, 5);
  EXPECT_TRUE(Best.Optimal);
  EXPECT_EQ(llvm::cantFail(minimumCover(steinerTriples(2))).Tests, Best.Tests);
}

TEST(Cover, ClaimsOnlyWhatItProvedWhenTimeRunsOut) {
  constexpr double Optimum = 61;
  const CoverProblem Problem = steinerTriples(4);
  for (const double Seconds : {0.001, 0.3}) {
    const Cover Best = llvm::cantFail(minimumCover(Problem, Seconds));
    EXPECT_TRUE(isSolution(Problem, Best.Tests));
    EXPECT_FALSE(Best.Optimal);
    EXPECT_LT(Best.LowerBound, Optimum);
    EXPECT_GE(Best.Cost, Optimum);
  }
}

} // namespace
} // namespace fep
