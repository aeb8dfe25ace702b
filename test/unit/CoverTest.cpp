#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Heuristics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <cmath>
#include <gtest/gtest.h>
#include <map>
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

TEST(Cover, HeuristicsCoverAndClaimNoMoreThanIsTrue) {
  std::mt19937 Random(2);
  int Missed = 0;
  for (int Round = 0; Round < 500; ++Round) {
    SCOPED_TRACE(Round);
    const CoverProblem Problem = randomProblem(Random);
    const double Least = bruteForce(Problem);
    EXPECT_NEAR(searchedCover(Problem).Cost, Least, 1e-12);
    for (const Cover &Found :
         {heuristicCover(Problem, Heuristic::Greedy),
          heuristicCover(Problem, Heuristic::Bottleneck),
          heuristicCover(Problem, Heuristic::Hgs), searchedCover(Problem)}) {
      ASSERT_TRUE(isSolution(Problem, Found.Tests));
      ASSERT_LE(Found.LowerBound, Least + 1e-12);
      Missed += Found.Cost > Least + 1e-12 ? 1 : 0;
    }
  }
  EXPECT_GT(Missed, 0);
}

CoverProblem problemOf(unsigned Tests,
                       const std::vector<std::vector<unsigned>> &Sets) {
  CoverProblem Problem = {std::vector(Tests, 1.0), {}, {}};
  for (const std::vector<unsigned> &Set : Sets)
    Problem.Requirements.push_back({bitsAt(Set, Tests)});
  return Problem;
}

TEST(Cover, EachHeuristicKeepsToItsRule) {
  using Tests = std::vector<unsigned>;
  // Test 0 meets most, but the two that have no rival make it spare.
  const CoverProblem Lure =
      problemOf(3, {{0, 1}, {0, 1}, {0, 2}, {0, 2}, {1}, {2}});
  EXPECT_EQ(heuristicCover(Lure, Heuristic::Greedy).Tests, (Tests{0, 1, 2}));
  EXPECT_EQ(heuristicCover(Lure, Heuristic::Bottleneck).Tests, (Tests{1, 2}));
  // Test 2 meets more in all, and test 3 more of those with two tests.
  const CoverProblem Later =
      problemOf(6, {{2, 3}, {3, 4}, {0, 1, 2}, {0, 1, 2}});
  EXPECT_EQ(heuristicCover(Later, Heuristic::Hgs).Tests, (Tests{0, 3}));
  EXPECT_EQ(heuristicCover(Later, Heuristic::Bottleneck).Tests, (Tests{2, 3}));
  // The requirements with three tests break the tie of those with two.
  EXPECT_EQ(
      heuristicCover(problemOf(4, {{0, 1}, {1, 2, 3}}), Heuristic::Hgs).Tests,
      Tests{1});
}

/// What \p Rule makes of \p Test: its worth for each size of requirement, or
/// for all sizes at once.
std::map<unsigned, double> plainWorth(Heuristic Rule, const Core &Problem,
                                      llvm::ArrayRef<Requirement> Open,
                                      unsigned Test) {
  std::map<unsigned, double> Worths;
  for (const Requirement &R : Open)
    Worths[Rule == Heuristic::Hgs ? R.Tests.count() : 0] +=
        R.Tests[Test] ? R.Copies : 0;
  for (double &Worth : llvm::make_second_range(Worths))
    Worth = Worth > 0 ? Worth / Problem.Costs[Test] : 0;
  return Worths;
}

/// The heuristics, by weighing every test at every step.
llvm::BitVector plainCover(Heuristic Rule, const Core &Problem) {
  llvm::BitVector Taken(Problem.Costs.size());
  std::vector<Requirement> Open = Problem.Requirements;
  std::ranges::stable_sort(Open, {},
                           [](const auto &R) { return R.Tests.count(); });
  while (!Open.empty()) {
    llvm::BitVector Rivals = Rule == Heuristic::Bottleneck
                                 ? Open.front().Tests
                                 : llvm::BitVector(Taken.size(), true);
    Taken.set(
        std::ranges::max(positionsOf(Rivals.reset(Taken)), {}, [&](unsigned T) {
          return plainWorth(Rule, Problem, Open, T);
        }));
    llvm::erase_if(Open, [&](const Requirement &R) {
      return countCommon(R.Tests, Taken) >= R.Hits;
    });
  }
  return Taken;
}

TEST(Cover, HeuristicsTakeWhatAPlainSearchTakes) {
  std::mt19937 Random(3);
  for (int Round = 0; Round < 2000; ++Round) {
    SCOPED_TRACE(Round);
    CoverProblem Problem = randomProblem(Random);
    for (Requirement &R : Problem.Requirements)
      R.Copies = 1 + Random() % 3;
    const Core Left = takeGiven(Problem);
    for (const Heuristic Rule :
         {Heuristic::Greedy, Heuristic::Bottleneck, Heuristic::Hgs})
      ASSERT_EQ(coverBy(Rule, Left), plainCover(Rule, Left));
  }
}

TEST(Cover, ReducesManyTestsToThoseThatNoneReplaces) {
  std::mt19937 Random(4);
  for (int Round = 0; Round < 10; ++Round) {
    CoverProblem Problem = {{}, std::vector<Requirement>(16), {}};
    std::vector<unsigned> Masks;
    for (unsigned Test = 0; Test < 500; ++Test) {
      Problem.Costs.push_back(static_cast<double>(1 + Random() % 3));
      const unsigned Lot = Random();
      Masks.push_back(Lot & Lot >> 16);
      for (auto [Bit, R] : llvm::enumerate(Problem.Requirements))
        R.Tests.push_back((Masks.back() >> Bit & 1) != 0);
    }
    const auto Replaces = [&](unsigned A, unsigned B) {
      return (Masks[B] & ~Masks[A]) == 0 &&
             Problem.Costs[A] <= Problem.Costs[B];
    };
    std::vector<unsigned> Kept;
    for (const unsigned Test : llvm::seq(500U))
      if (Masks[Test] != 0 &&
          llvm::none_of(llvm::seq(500U), [&](unsigned Other) {
            return Replaces(Other, Test) &&
                   (Other < Test || !Replaces(Test, Other));
          }))
        Kept.push_back(Test);
    EXPECT_GT(Kept.size(), 64U);
    EXPECT_EQ(reduce(Problem).Origins, Kept);
  }
}

TEST(Cover, SolvesPartsThatShareNoTestApart) {
  const CoverProblem Triangles =
      problemOf(6, {{0, 2}, {2, 4}, {4, 0}, {1, 3}, {3, 5}, {5, 1}});
  EXPECT_EQ(independentParts(reduce(Triangles)).size(), 2U);
  const Cover Best = llvm::cantFail(minimumCover(Triangles));
  EXPECT_TRUE(isSolution(Triangles, Best.Tests));
  EXPECT_EQ(Best.LowerBound, 4);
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
    EXPECT_EQ(Best.Cost, Optimum);
  }
}

} // namespace
} // namespace fep
