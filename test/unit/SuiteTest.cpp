#include "analysis/suite/Account.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Fepc.h"
#include "analysis/suite/Order.h"
#include "analysis/suite/Selector.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

using llvm::BitVector;
using Tests = std::vector<unsigned>;

Goals goalsOf(unsigned Count, const std::vector<Tests> &Sets) {
  Goals Made = {{}, {{MutationGoal, {}}}};
  for (const Tests &Set : Sets) {
    Made.All[0].Items.push_back(Made.Items.size());
    Made.Items.push_back({"mutant", "", bitsAt(Set, Count)});
  }
  return Made;
}

Candidates allOf(unsigned Count) {
  return {BitVector(Count, true), std::vector(Count, 1.0), {}, {}, {}};
}

struct RandomPool {
  explicit RandomPool(std::mt19937_64 &Random) {
    const unsigned Count = 1 + Random() % 40;
    std::vector<Tests> Sets(Random() % 90);
    for (Tests &Set : Sets)
      for (unsigned Left = Random() % 12; Left > 0; --Left)
        Set.push_back(Random() % Count);
    Known = goalsOf(Count, Sets);
    Items.resize(Sets.size(), true);
    Among = allOf(Count);
    for (unsigned Test = 0; Test < Count; ++Test) {
      Among.Costs[Test] = static_cast<double>(1 + Random() % 4);
      Among.Tests[Test] = Random() % 8 != 0;
    }
  }

  size_t metBy(llvm::ArrayRef<unsigned> Suite) const {
    return Known
        .keptBy(Known.All[0], bitsAt(Suite, Among.Tests.size()), Among.Tests)
        .Covered;
  }

  Goals Known;
  BitVector Items;
  Candidates Among;
};

TEST(Bits, TransposesAnyShape) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 60; ++Round) {
    const size_t Height = Random() % 200, Width = Random() % 200;
    std::vector<BitVector> Rows(Height), Columns(Width);
    for (BitVector &Row : Rows)
      for (BitVector &Column : Columns) {
        Row.push_back(Random() % 2 != 0);
        Column.push_back(Row.back());
      }
    ASSERT_EQ(transpose(Rows, Width), Columns);
  }
}

TEST(Demands, ItemsWithTheSameCandidatesShareARequirement) {
  const Goals Known = goalsOf(3, {{0}, {0, 2}, {1}, {2}, {0}, {0, 1}, {1}});
  Candidates Among = allOf(3);
  Among.Tests.reset(2);
  Demands Asked;
  Asked.add(Known, BitVector(7, true), Among, 1);
  EXPECT_EQ(Asked.Items, (Tests{0, 2, 5}));
  EXPECT_EQ(Asked.met(), 6U);
  const std::vector<Need> Needs = needsOf(bitsAt({0, 1}, 3), Asked);
  EXPECT_EQ(Needs[0].Count, 3U);
  EXPECT_EQ(Needs[1].Count, 2U);
}

TEST(SharedBits, AChangeLeavesTheCopiesAlone) {
  const SharedBits First = bitsAt({0, 1}, 2);
  SharedBits Second = First;
  Second &= bitsAt({1}, 2);
  EXPECT_EQ(First.count(), 2U);
  EXPECT_EQ(positionsOf(Second), Tests{1});
}

/// What `prioritize` must give, by weighing every test at every step. \p Gain
/// takes a test, and the tests before it since the last fresh start.
Tests plainOrder(const Candidates &Among, const BitVector &First, auto Gain) {
  Tests Order, Before;
  BitVector Rest = Among.Tests;
  for (Tests Left : {positionsOf(First), positionsOf(Rest.reset(First))})
    while (!Left.empty()) {
      std::vector<double> Worths;
      for (const unsigned Test : Left) {
        const double Now = Gain(Test, Before);
        Worths.push_back(Now > 0 ? Now / Among.Costs[Test] : 0);
      }
      const auto Best = llvm::max_element(Worths);
      if (*Best == 0 && !Before.empty()) {
        Before.clear();
        continue;
      }
      Order.push_back(Left[Best - Worths.begin()]);
      llvm::erase(Left, Order.back());
      if (*Best > 0)
        Before.push_back(Order.back());
    }
  return Order;
}

/// Enough tests for a tree of several levels, many of them alike.
struct LargePool {
  explicit LargePool(std::mt19937_64 &Random) {
    const unsigned Count = 1 + Random() % 150, Kinds = 1 + Random() % 100;
    Tests KindOf;
    Among = allOf(Count);
    const bool HasCosts = Random() % 2 != 0;
    for (unsigned Test = 0; Test < Count; ++Test) {
      KindOf.push_back(Random() % Kinds);
      Among.Costs[Test] = HasCosts ? static_cast<double>(Random() % 5) : 1;
      Among.Tests[Test] = Random() % 8 != 0;
      First.push_back(Among.Tests[Test] && Random() % 10 == 0);
    }
    Sets.resize(Random() % 100);
    Subject.Components[ComponentKind::Statement].resize(1 + Random() % 30);
    for (Tests &Set : Sets) {
      const uint64_t Lot = Random(), Pattern = Lot & Random();
      for (unsigned Test = 0; Test < Count; ++Test)
        if ((Pattern >> KindOf[Test] % 61 & 1) != 0 || Random() % 400 == 0)
          Set.push_back(Test);
      Subject.Mutants.emplace_back().Owner =
          Random() % Subject.statements().size();
    }
    Known = goalsOf(Count, Sets);
  }

  bool meets(unsigned Test, size_t Item) const {
    return static_cast<const BitVector &>(Known.Items[Item].Tests)[Test];
  }

  std::vector<Tests> Sets;
  Program Subject;
  Goals Known;
  Candidates Among;
  BitVector First;
};

TEST(Order, ByCoverageIsThatOfAPlainSearch) {
  std::mt19937_64 Random(5);
  for (int Round = 0; Round < 40; ++Round) {
    const LargePool Pool(Random);
    const auto Gain = [&](unsigned Test, const Tests &Before) {
      double Sum = 0;
      for (size_t Item = 0; Item < Pool.Sets.size(); ++Item)
        if (Pool.meets(Test, Item) && llvm::none_of(Before, [&](unsigned T) {
              return Pool.meets(T, Item);
            }))
          ++Sum;
      return Sum;
    };
    const auto Worth =
        setAward(distinctRequirements(
                     Pool.Known, BitVector(Pool.Sets.size(), true), Pool.Among),
                 Pool.Among.Tests.size());
    ASSERT_EQ(prioritize(*Worth, Strategy::Additional, Pool.Among, Pool.First),
              plainOrder(Pool.Among, Pool.First, Gain));
  }
}

TEST(Order, ByExposureIsThatOfAPlainSearch) {
  std::mt19937_64 Random(6);
  for (int Round = 0; Round < 20; ++Round) {
    const LargePool Pool(Random);
    std::vector<std::vector<float>> Shares;
    for (const std::vector<size_t> &Mutants : mutantsByOwner(Pool.Subject)) {
      Shares.emplace_back();
      for (unsigned Test = 0; Test < Pool.Among.Tests.size(); ++Test)
        Shares.back().push_back(
            static_cast<float>(llvm::count_if(
                Mutants, [&](size_t M) { return Pool.meets(Test, M); })) /
            static_cast<float>(std::max<size_t>(Mutants.size(), 1)));
    }
    const auto Gain = [&](unsigned Test, const Tests &Before) {
      double Sum = 0;
      for (const std::vector<float> &Killed : Shares) {
        double Missed = 1;
        for (const unsigned Earlier : Before)
          Missed *= 1 - Killed[Earlier];
        Sum += (Missed < 1e-9 ? 0 : Missed) * Killed[Test];
      }
      return Sum;
    };
    ASSERT_EQ(prioritize(*exposureAward(Pool.Subject, Pool.Known, Pool.Among),
                         Strategy::Additional, Pool.Among, Pool.First),
              plainOrder(Pool.Among, Pool.First, Gain));
  }
}

TEST(Order, EachTestAddsMostForItsCost) {
  std::mt19937_64 Random(2);
  for (int Round = 0; Round < 200; ++Round) {
    const RandomPool Pool(Random);
    const Candidates &Among = Pool.Among;
    const Tests Order = prioritize(
        *setAward(distinctRequirements(Pool.Known, Pool.Items, Among),
                  Among.Tests.size()),
        Strategy::Additional, Among, {});
    ASSERT_EQ(Order.size(), Among.Tests.count());
    ASSERT_EQ(bitsAt(Order, Among.Tests.size()), Among.Tests);
    Tests Before;
    const auto Worth = [&](unsigned Test) {
      Tests With = Before;
      With.push_back(Test);
      return static_cast<double>(Pool.metBy(With) - Pool.metBy(Before)) /
             Among.Costs[Test];
    };
    for (llvm::ArrayRef<unsigned> Rest = Order; !Rest.empty();
         Rest = Rest.drop_front()) {
      if (llvm::none_of(Rest, Worth))
        Before.clear();
      ASSERT_EQ(Worth(Rest[0]), Worth(std::ranges::max(Rest, {}, Worth)));
      Before.push_back(Rest[0]);
    }
  }
}

// Five tests and ten faults, from Rothermel, Untch, Chu and Harrold (2001).
TEST(Order, GivesThePublishedApfd) {
  enum : uint8_t { A, B, C, D, E };
  const Goals Faults = goalsOf(
      5,
      {{A, B, C}, {C}, {C}, {C}, {A, B, C, D}, {B, C}, {B, C}, {E}, {E}, {E}});
  const std::vector Ones(5, 1.0);
  EXPECT_DOUBLE_EQ(*apfd({A, B, C, D, E}, Ones, Faults, Faults.All[0]), 50);
  EXPECT_DOUBLE_EQ(*apfd({E, D, C, B, A}, Ones, Faults, Faults.All[0]), 64);
  EXPECT_DOUBLE_EQ(*apfd({C, E, B, A, D}, Ones, Faults, Faults.All[0]), 84);
  // C finds seven at a quarter of the cost, and E three at three quarters.
  EXPECT_DOUBLE_EQ(*apfd({C, E}, {1, 1, 4, 1, 4}, Faults, Faults.All[0]), 60);
  EXPECT_EQ(apfd({}, Ones, Faults, Faults.All[0]), std::nullopt);
}

TEST(Selector, MeetsEveryItemOrKeepsToItsRoom) {
  std::mt19937_64 Random(3);
  for (int Round = 0; Round < 300; ++Round) {
    SCOPED_TRACE(Round);
    const RandomPool Pool(Random);
    const auto Select = [&](Room Limit) {
      const Tests Suite =
          selectByKills(Pool.Known, Pool.Items, Pool.Among, Limit, Round);
      const BitVector Bits = bitsAt(Suite, Pool.Among.Tests.size());
      EXPECT_EQ(countCommon(Bits, Pool.Among.Tests), Suite.size());
      return Suite;
    };
    ASSERT_EQ(Pool.metBy(Select({})),
              Pool.metBy(positionsOf(Pool.Among.Tests)));
    const Tests Five = Select({.Tests = 5}), All = Select({.Tests = 99});
    ASSERT_EQ(Five, llvm::ArrayRef(All).take_front(5).vec());
    for (const unsigned Test : Pool.Among.Tests.set_bits())
      ASSERT_EQ(llvm::is_contained(All, Test), Pool.metBy({Test}) > 0);
    double Cost = 0;
    for (const unsigned Test : Select({.Cost = 6.0}))
      Cost += Pool.Among.Costs[Test];
    ASSERT_LE(Cost, 6);
  }
}

TEST(Selector, KillsAHardMutantAgainBeforeAnEasyOne) {
  const Goals Known = goalsOf(9, {{0, 1}, {0, 2, 3, 4, 5, 6, 7, 8}});
  for (uint64_t Seed = 0; Seed < 10; ++Seed) {
    const Tests Suite =
        selectByKills(Known, BitVector(2, true), allOf(9), {}, Seed);
    EXPECT_EQ(llvm::ArrayRef(Suite).take_front(2).vec(), (Tests{0, 1}));
    EXPECT_LT(Suite.size(), 9U);
  }
}

TEST(Fepc, MeetsEveryHitThatThePoolCan) {
  std::mt19937_64 Random(4);
  for (int Round = 0; Round < 200; ++Round) {
    const RandomPool Pool(Random);
    Demands Asked;
    Asked.add(Pool.Known, Pool.Items, Pool.Among, 1 + Random() % 5);
    const Suite Drawn = randomFepcSuite(Asked.Requirements, Pool.Among, Random);
    const BitVector Bits = bitsAt(Drawn, Pool.Among.Tests.size());
    for (const Requirement &R : Asked.Requirements)
      ASSERT_GE(countCommon(R.Tests, Bits), std::min(R.Hits, R.Tests.count()));
    ASSERT_EQ(countCommon(Bits, Pool.Among.Tests), Drawn.size());
    ASSERT_FALSE(Pool.Among.given().test(Bits));
  }
}

TEST(Account, HidesMutantsWithTheSameKillersTogether) {
  const Goals Known = goalsOf(4, {{0}, {0}, {1}, {2}, {2}, {0, 1, 2, 3}});
  const auto KillersOfTheRest = [&](const BitVector &Hidden) {
    BitVector Suite(4);
    for (const unsigned Index : Known.All[0].Items)
      if (!Hidden[Index])
        Suite.set(positionsOf(Known.Items[Index].Tests).back());
    return Suite;
  };
  const Score Killed = heldOutKills(Known, Known.All[0], BitVector(4, true), 4,
                                    0, KillersOfTheRest);
  EXPECT_EQ(Killed.Total, 3U);
  EXPECT_EQ(Killed.Covered, 0U);
}

} // namespace
} // namespace fep
