#include "analysis/suite/Draws.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/Sequence.h"
#include <gtest/gtest.h>
#include <map>

namespace fep {
namespace {

/// Some requirements are alike, some have no test, and one test takes no part.
struct RandomProblem {
  explicit RandomProblem(Draws::Random &Dice) {
    const size_t Tests = 2 + Dice() % 90;
    Among.Tests.resize(Tests, true);
    Among.Tests.reset(Dice() % Tests);
    Among.Costs.resize(Tests, 1);
    for (size_t Left = 1 + Dice() % 80; Left > 0; --Left) {
      llvm::BitVector Meeting;
      for (const size_t Odds = 1 + Dice() % 30; Meeting.size() < Tests;)
        Meeting.push_back(Dice() % Odds == 0);
      Requirements.insert(Requirements.end(), 1 + Dice() % 2,
                          {Meeting &= Among.Tests});
    }
  }

  unsigned hits(size_t Index, llvm::ArrayRef<unsigned> Tests) const {
    return llvm::count_if(
        Tests, [&](unsigned T) { return Requirements[Index].Tests[T]; });
  }
  size_t met(llvm::ArrayRef<unsigned> Tests) const {
    return llvm::count_if(llvm::seq(Requirements.size()),
                          [&](size_t Index) { return hits(Index, Tests) > 0; });
  }
  size_t all() const { return met(positionsOf(Among.Tests)); }
  bool holds(const Suite &Tests) const {
    return countCommon(bitsAt(Tests, Among.Tests.size()), Among.Tests) ==
           Tests.size();
  }

  Candidates Among;
  std::vector<Requirement> Requirements;
};

void forManyProblems(auto Check) {
  Draws::Random Dice(10);
  for (int Round = 0; Round < 200 && !testing::Test::HasFailure(); ++Round) {
    const RandomProblem Problem(Dice);
    Check(Problem, Draws(Problem.Requirements, Problem.Among), Dice);
  }
}

TEST(Draws, TakeOnlyTestsThatAddUntilThereIsEnough) {
  forManyProblems([](const RandomProblem &P, const Draws &From, auto &Dice) {
    const size_t Enough = 1 + Dice() % P.Requirements.size();
    const Suite Tests = From.covering(Dice, Enough);
    EXPECT_EQ(From.met(Tests), P.met(Tests));
    EXPECT_GE(P.met(Tests), std::min(Enough, P.all()));
    for (llvm::ArrayRef Some = Tests; !Some.empty(); Some = Some.drop_back())
      EXPECT_LT(P.met(Some.drop_back()), std::min(Enough, P.met(Some)));
  });
}

TEST(Draws, GiveMinimalSuitesThatNeedEveryTest) {
  forManyProblems([](const RandomProblem &P, const Draws &From, auto &Dice) {
    const Suite Tests = From.minimal(Dice);
    EXPECT_EQ(P.met(Tests), P.all());
    for (const unsigned Test : Tests) {
      Suite Others = Tests;
      llvm::erase(Others, Test);
      EXPECT_LT(P.met(Others), P.all());
    }
  });
}

TEST(Draws, GrowBothSuitesOfAPairFromOneBase) {
  forManyProblems([](const RandomProblem &P, const Draws &From, auto &Dice) {
    std::vector<uint64_t> Hits(P.Requirements.size());
    std::ranges::generate(Hits, [&] { return 1 + Dice() % 6; });
    const Suite Base = From.base(Dice);
    const Suite Fepc = From.growToHits(Base, From.quota(Hits), Dice);
    const Suite Asc = From.growToSize(Base, Fepc.size(), Dice);
    EXPECT_EQ(P.met(Base), P.all());
    EXPECT_EQ(Asc.size(), Fepc.size());
    for (const Suite &Tests : {Fepc, Asc})
      EXPECT_TRUE(P.holds(Tests) &&
                  llvm::ArrayRef(Tests).take_front(Base.size()).equals(Base));

    const auto Indices = llvm::seq(Hits.size());
    for (const size_t I : Indices)
      EXPECT_GE(P.hits(I, Fepc),
                std::min<uint64_t>(Hits[I], P.Requirements[I].Tests.count()));
    for (llvm::ArrayRef Some = Fepc; Some.size() > Base.size();
         Some = Some.drop_back())
      EXPECT_TRUE(llvm::any_of(Indices, [&](size_t I) {
        return P.hits(I, Some.back()) > 0 && P.hits(I, Some) <= Hits[I];
      }));
  });
}

TEST(Draws, DealEveryOrderAlike) {
  Candidates Among;
  Among.Tests.resize(3, true);
  Among.Costs.resize(3, 1);
  const Draws From({}, Among);
  Draws::Random Dice(1);
  std::map<Suite, int> Counts;
  for (int Round = 0; Round < 6000; ++Round)
    ++Counts[From.growToSize({}, 9, Dice)];
  EXPECT_EQ(Counts.size(), 6U);
  for (const auto &[Order, Count] : Counts)
    EXPECT_NEAR(Count, 1000, 120);
}

} // namespace
} // namespace fep
