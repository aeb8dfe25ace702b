#include "SampleRun.h"
#include "analysis/adequacy/Equivalents.h"
#include "analysis/adequacy/Findings.h"
#include "llvm/ADT/APInt.h"
#include <gtest/gtest.h>
#include <random>

namespace fep {
namespace {

uint64_t hits(Fraction Fep, llvm::StringRef Confidence) {
  return hitNumber(Fep, parseConfidence(Confidence).value());
}

TEST(HitNumber, IsExactWhereDoublesRoundUp) {
  EXPECT_EQ(hits({7, 10}, "0.91"), 2U);
  EXPECT_EQ(hits({1, 5}, "0.36"), 2U);
  EXPECT_EQ(hits({7, 10}, "0.910000000000000001"), 3U);
  EXPECT_EQ(hits({7, 10}, "0.909999999999999999"), 2U);
  EXPECT_EQ(hits({9, 10}, "0.999999999999999999"), 18U);
}

TEST(HitNumber, IsOneWhereFepIsZeroOrOne) {
  EXPECT_EQ(hits({0, 25}, "0.995"), 1U);
  EXPECT_EQ(hits({25, 25}, "0.995"), 1U);
}

TEST(HitNumber, ReachesBillions) {
  // ln 20 / -ln(1 - 1e-9) = 2,995,732,272.06
  EXPECT_EQ(hits({1, 1'000'000'000}, "0.95"), 2'995'732'273U);
}

TEST(HitNumber, AgreesWithWholeNumberArithmetic) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 2000; ++Round) {
    const uint64_t Cells = 2 + Random() % 40;
    const Fraction Fep = {1 + Random() % (Cells - 1), Cells};
    const Fraction Confidence = {1 + Random() % 999, 1000};
    // Both sides of (1 - FEP)^n <= 1 - c, with the denominators cleared.
    llvm::APInt Miss(2048, 1000);
    llvm::APInt Risk(2048, 1000 - Confidence.Numerator);
    uint64_t Least = 0;
    for (; Miss.ugt(Risk); ++Least) {
      Miss *= Cells - Fep.Numerator;
      Risk *= Cells;
    }
    ASSERT_EQ(hitNumber(Fep, Confidence), Least)
        << Fep.Numerator << '/' << Cells << " at " << Confidence.value();
  }
}

TEST(Confidence, IsADecimalStrictlyBetweenZeroAndOne) {
  EXPECT_TRUE(parseConfidence(".950") == (Fraction{95, 100}));
  EXPECT_TRUE(parseConfidence("0.08") == (Fraction{8, 100}));
  for (const char *Text :
       {"", "0", "0.", "0.0", "1", "1.0", "95", "95%", "-0.5", "0.-5", "0,95",
        "nan", "0.9e0", "0.9999999999999999999"})
    EXPECT_FALSE(parseConfidence(Text)) << Text;
}

TEST(Estimate, CollapsingKeepsOneMutantOfEachExtreme) {
  const std::vector<Trials> Mutants = {{4, 4}, {4, 4}, {1, 4},
                                       {0, 4}, {0, 4}, {0, 4}};
  EXPECT_TRUE(estimate(Mutants, 4, {Method::Basic}).Fep == (Fraction{9, 24}));
  EXPECT_TRUE(estimate(Mutants, 4, {Method::Collapsed}).Fep ==
              (Fraction{5, 12}));
}

TEST(Estimate, IsAdequateFromItsHitNumberOn) {
  const Estimator With = {Method::Basic, {75, 100}};
  EXPECT_EQ(estimate({{1, 1}, {0, 1}}, 1, With).State, Status::Short);
  EXPECT_EQ(estimate({{2, 2}, {0, 2}}, 2, With).State, Status::Adequate);
}

std::vector<size_t> statementsOf(llvm::ArrayRef<Finding> Findings) {
  std::vector<size_t> Statements;
  for (const Finding &Found : Findings)
    Statements.push_back(Found.Statement);
  return Statements;
}

struct Adequacy : testing::Test {
  Tally tally() const {
    Tally Counts(Sample.Subject);
    for (size_t Index = 0; Index < Rows.size(); ++Index)
      if (Sample.takesPart(Index))
        Counts.add(Sample.Histories[Index], Rows[Index]);
    return Counts;
  }
  std::vector<Estimate> estimates() const {
    return estimateStatements(Sample.Subject, tally());
  }
  std::vector<Finding> findings(const Tally &Counts) const {
    return rankFindings(Sample.Subject, Counts,
                        estimateStatements(Sample.Subject, Counts),
                        livingMutants(Sample.Subject, Counts, {}));
  }

  Results Sample = sample::results();
  sample::Matrix Rows = sample::verdicts();
};

TEST_F(Adequacy, ABypassedMutantSurvivesAndIsNotReached) {
  const uint64_t Reached = tally().cellsReached();
  Rows[0][1] = Verdict::Bypassed;
  EXPECT_EQ(tally().cellsReached(), Reached - 1);
  EXPECT_TRUE(estimates()[1].Fep == (Fraction{3, 8}));
}

TEST_F(Adequacy, AKillWithoutTheOwnerCountsForTheScoreButNotForFep) {
  Rows[0][5] = Verdict::Different;
  EXPECT_EQ(tally().mutationScore().Covered, 5U);
  EXPECT_EQ(estimates()[4].State, Status::Uncovered);
  EXPECT_FALSE(estimates()[4].Fep);
}

TEST_F(Adequacy, AMutantWithNoOwnerBelongsToNoStatement) {
  Sample.Subject.Mutants[1].Owner.reset();
  EXPECT_EQ(tally().fate(1), Fate::Survived);
  EXPECT_TRUE(estimates()[1].Fep == (Fraction{3, 4}));
}

TEST_F(Adequacy, ACellThatWasNotRunIsNoSurvival) {
  for (std::vector<Verdict> &Row : Rows)
    Row[1] = Verdict::NotRun;
  EXPECT_EQ(tally().fate(1), Fate::NotRun);
  EXPECT_TRUE(estimates()[1].Fep == (Fraction{3, 4}));
}

TEST_F(Adequacy, NoMutantsHaveNoScore) {
  Sample.Subject.Mutants.clear();
  Rows.assign(Rows.size(), {});
  EXPECT_FALSE(tally().mutationScore().percent());
}

TEST_F(Adequacy, FindingsRankByStatus) {
  EXPECT_EQ(statementsOf(findings(tally())), (std::vector<size_t>{4, 0, 1}));
}

TEST_F(Adequacy, TheTellingSurvivorIsOneThatTookEffect) {
  for (const size_t Nearest : {1, 2}) {
    for (std::vector<Verdict> &Row : Rows)
      Row[1] = Row[2] = Verdict::Uninfected;
    Rows[2][Nearest] = Verdict::Survived;
    const Finding Found = findings(tally())[1];
    EXPECT_EQ(Found.Statement, 1U);
    EXPECT_EQ(Found.Survivor, Nearest);
    EXPECT_EQ(Found.Folded, 1U);
  }
}

TEST_F(Adequacy, StatusesTakeTurnsInAShortList) {
  Rows[0][2] = Rows[1][2] = Rows[2][2] = Rows[3][2] = Verdict::Survived;
  Rows[2][1] = Rows[0][1] = Rows[3][1] = Verdict::Uninfected;
  Rows[1][4] = Verdict::Survived;
  const std::vector<Finding> All = findings(tally());
  ASSERT_EQ(statementsOf(All), (std::vector<size_t>{4, 1, 0, 2}));
  EXPECT_EQ(statementsOf(shortList(All, Sample.Subject, 3)),
            (std::vector<size_t>{4, 1, 2}));
}

TEST_F(Adequacy, AKillOverrulesEquivalence) {
  Tally Counts = tally();
  for (const size_t Index : {0, 2, 5})
    Counts.setEquivalent(Index);
  EXPECT_EQ(Counts.fate(2), Fate::Killed);
  EXPECT_EQ(Counts.mutationScore().Excluded, 2U);

  Sample.Compared.Twins = {{2, std::nullopt}, {5, 3}};
  const Equivalents Alike(Sample, {{"cccccccccccccccc", ""}},
                          sample::bits("0011101"));
  for (const size_t Index : {2, 3, 5})
    EXPECT_FALSE(Alike.contains(Index)) << Index;
}

TEST_F(Adequacy, AStatementOfEquivalentsIsNoFinding) {
  Tally Counts = tally();
  Counts.setEquivalent(0);
  Counts.setEquivalent(5);
  EXPECT_EQ(statementsOf(findings(Counts)), (std::vector<size_t>{1}));
}

TEST_F(Adequacy, AMarkHoldsForDuplicatesThatHaveNoneOfTheirOwn) {
  Sample.Compared.Twins = {{1, 0}, {5, 0}, {6, 0}};
  const Equivalents Alike(
      Sample, {{"bbbbbbbbbbbbbbb1", "one"}, {"eeeeeeeeeeeeeeee", "two"}},
      sample::bits("0011100"));
  EXPECT_EQ(Alike.markOn(0)->Reason, "one");
  EXPECT_EQ(Alike.markOn(5)->Reason, "two");
  EXPECT_EQ(Alike.markOn(6)->Reason, "one");
  EXPECT_EQ(Alike.duplicatesOf(5), (std::vector<size_t>{0, 1, 6}));
}

} // namespace
} // namespace fep
