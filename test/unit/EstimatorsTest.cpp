#include "analysis/adequacy/Pie.h"
#include "analysis/adequacy/SampleError.h"
#include <gtest/gtest.h>
#include <numeric>
#include <random>

namespace fep {
namespace {

// Newcombe, "Two-sided confidence intervals for the single proportion", 1998,
// gives these for Clopper and Pearson's method.
TEST(Interval, OfOneMutantIsThePublishedOne) {
  const struct {
    unsigned Kills, Tests;
    Interval Wanted;
  } Examples[] = {{81, 263, {0.2527, 0.3676}},
                  {15, 148, {0.0578, 0.1617}},
                  {0, 20, {0, 0.1684}},
                  {1, 29, {0.0009, 0.1776}}};
  for (const auto &[Kills, Tests, Wanted] : Examples) {
    CountsByTest Seen;
    for (unsigned Test = 0; Test < Tests; ++Test)
      Seen.Kills.add(Test < Kills ? 1 : 0);
    for (const IntervalBasis &On : {IntervalBasis{&Seen}, IntervalBasis{}}) {
      const Interval Found =
          estimate({{Kills, Tests}}, Tests, {}, On).FepBounds;
      EXPECT_NEAR(Found.Low, Wanted.Low, 5e-5) << Kills << '/' << Tests;
      EXPECT_NEAR(Found.High, Wanted.High, 5e-5) << Kills << '/' << Tests;
    }
  }
}

TEST(Interval, OfOneTestIsWideHoweverManyMutantsItMeets) {
  std::vector<Trials> Mutants(1000, {0, 1});
  std::fill_n(Mutants.begin(), 400, Trials{1, 1});
  CountsByTest Seen;
  Seen.Kills.add(400);
  const Estimate E = estimate(Mutants, 1, {}, {&Seen});
  EXPECT_NEAR(E.FepBounds.Low, 0.4 * 0.025, 1e-9);
  EXPECT_NEAR(E.FepBounds.High, 0.4 + 0.6 * 0.975, 1e-9);
  // ln 0.05 / ln 0.99 = 298.07
  EXPECT_EQ(E.HitBounds.Low, 1U);
  EXPECT_EQ(E.HitBounds.High, 299U);
}

TEST(Interval, OfHitsHasNoEndWhereNothingIsKilled) {
  const Estimate E = estimate({{0, 20}}, 20, {});
  // 0.8316^17 is the first power below 0.05.
  EXPECT_EQ(E.HitBounds.Low, 17U);
  EXPECT_FALSE(E.HitBounds.High);
}

TEST(Interval, OfCollapsedFepAllowsForMutantsThatMoreTestsWouldKill) {
  const auto With = [](std::vector<Trials> More) {
    More.insert(More.end(), {{0, 100}, {1, 100}, {1, 100}, {80, 100}});
    return estimate(More, 100, {Method::Collapsed}).FepBounds;
  };
  // The three more may join the four that count.
  const Interval Crowded = With({{0, 100}, {0, 100}, {0, 100}});
  EXPECT_DOUBLE_EQ(Crowded.Low, With({}).Low * 4 / 7);
  EXPECT_DOUBLE_EQ(Crowded.High, With({}).High);
}

/// A statement whose inputs are of a few kinds, each of which kills its own
/// mutants. So a test's cells move together, and some kinds are rare.
class Population {
public:
  static constexpr unsigned Mutants = 60;

  explicit Population(std::mt19937 &Random) : Random(Random) {
    for (unsigned Kinds = 2 + Random() % 5; Kinds > 0; --Kinds) {
      const unsigned Strength = Random() % 101;
      std::vector<bool> Row;
      for (unsigned Mutant = 0; Mutant < Mutants; ++Mutant)
        Row.push_back(Random() % 100 < Strength);
      Inputs.insert(Inputs.end(), 1U << Random() % 7, Row);
    }
  }

  double fep() const {
    Fraction Fep = {0, Mutants * Inputs.size()};
    for (const std::vector<bool> &Row : Inputs)
      Fep.Numerator += std::ranges::count(Row, true);
    return Fep.value();
  }

  /// The mutants are alike, so the first are a fair sample.
  Estimate sample(unsigned Tests, unsigned Kept) {
    std::vector<Trials> Found(Kept, {0, Tests});
    CountsByTest Seen;
    for (unsigned Test = 0; Test < Tests; ++Test) {
      const std::vector<bool> &Row = Inputs[Random() % Inputs.size()];
      for (unsigned Mutant = 0; Mutant < Kept; ++Mutant)
        Found[Mutant].Kills += Row[Mutant] ? 1 : 0;
      Seen.Kills.add(std::accumulate(Row.begin(), Row.begin() + Kept, 0.0));
    }
    return estimate(Found, Tests, {},
                    {&Seen, Fraction{Mutants - Kept, Mutants}.value()});
  }

private:
  std::mt19937 &Random;
  std::vector<std::vector<bool>> Inputs;
};

TEST(Interval, HoldsTheTruthAsOftenAsItSaysAndIsNotNeedlesslyWide) {
  constexpr int Rounds = 1000;
  std::mt19937 Random(1);
  for (const unsigned Kept : {2U, 10U, 30U, Population::Mutants})
    for (const unsigned Tests : {1, 3, 10, 30, 300}) {
      int Held = 0;
      double Width = 0;
      for (int Round = 0; Round < Rounds; ++Round) {
        Population Statement(Random);
        const Interval Found = Statement.sample(Tests, Kept).FepBounds;
        Held += Found.contains(Statement.fep()) ? 1 : 0;
        Width += (Found.High - Found.Low) / Rounds;
      }
      EXPECT_GE(Held, IntervalLevel * Rounds) << Tests << " by " << Kept;
      // Tests that killed all or nothing would give about 0.11.
      if (Tests == 300 && Kept == Population::Mutants)
        EXPECT_LT(Width, 0.06);
    }
}

std::vector<Chance> outOfTen(std::initializer_list<uint64_t> Counts) {
  std::vector<Chance> Chances;
  for (const uint64_t Count : Counts)
    Chances.push_back({{Count, 10}, 10});
  return Chances;
}

Pie pieOf(const std::vector<Chance> &Infections,
          const std::vector<Chance> &Propagations) {
  return estimatePie(estimate({{1, 10}}, 10, {}), 40, Infections, Propagations,
                     DefaultConfidence);
}

TEST(Pie, GivesZeroForTable3Point1OfTheThesis) {
  const Pie P =
      pieOf(outOfTen({10, 10, 5, 10, 10}), outOfTen({10, 10, 10, 10, 5}));
  EXPECT_TRUE(P.Infection == (Fraction{5, 10}));
  EXPECT_TRUE(P.Propagation == (Fraction{5, 10}));
  EXPECT_EQ(P.sensitivity(), 0.0);
  EXPECT_EQ(P.Exposure.State, Status::Unobserved);
  EXPECT_GT(P.Exposure.FepBounds.High, 0.5);
}

TEST(Pie, ScalesByExecutionAndStopsAtZero) {
  const Pie P = pieOf(outOfTen({10, 8}), outOfTen({7, 9}));
  EXPECT_EQ(P.sensitivity(), 0.25 * 0.5);
  EXPECT_EQ(P.Exposure.HitNumber, 5U);
  EXPECT_EQ(pieOf(outOfTen({2}), outOfTen({3})).sensitivity(), 0.0);
}

TEST(Pie, HasNoEstimateWithNothingToPerturb) {
  const Pie P = pieOf(outOfTen({10}), {});
  EXPECT_FALSE(P.sensitivity());
  EXPECT_FALSE(P.Exposure.HitNumber);
  EXPECT_EQ(P.Exposure.State, Status::NoMutants);
}

TEST(Pie, HoldsTheTruthThoughTheLeastOfManyErrsLow) {
  constexpr int Rounds = 1000;
  constexpr unsigned Tests = 100;
  std::mt19937 Random(1);
  const auto Draw = [&](unsigned Count, unsigned Percent) {
    std::vector<Chance> Chances(Count, {{0, Tests}, Tests});
    for (Chance &C : Chances)
      for (unsigned Test = 0; Test < Tests; ++Test)
        C.Value.Numerator += Random() % 100 < Percent ? 1 : 0;
    return Chances;
  };
  for (const unsigned Mutants : {1, 100}) {
    int Held = 0;
    for (int Round = 0; Round < Rounds; ++Round)
      Held += pieOf(Draw(Mutants, 60), Draw(1, 100))
                      .Exposure.FepBounds.contains(0.6)
                  ? 1
                  : 0;
    EXPECT_GE(Held, IntervalLevel * Rounds) << Mutants;
  }
}

TEST(SampleError, IsOverTheStatementsThatBothEstimate) {
  const auto Of = [](uint32_t Kills, uint32_t Tests) {
    return estimate({{Kills, Tests}}, Tests, {});
  };
  const SampleError Error =
      measureError({Of(1, 4), Of(0, 40), Of(0, 0), Of(0, 0)},
                   {Of(50, 100), Of(75, 100), Of(1, 100), Of(0, 0)});
  EXPECT_EQ(Error.Compared, 2U);
  EXPECT_EQ(Error.Missed, 1U);
  EXPECT_EQ(Error.WithinInterval, 1U);
  EXPECT_EQ(Error.Mean, 0.5);
  EXPECT_EQ(Error.Largest, 0.75);
}

} // namespace
} // namespace fep
