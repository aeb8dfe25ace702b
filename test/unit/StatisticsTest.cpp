#include "study/experiments/Statistics.h"

#include <cmath>
#include <gtest/gtest.h>

namespace fep {
namespace {

using Sample = std::vector<double>;

double known(std::optional<double> Number) { return Number.value_or(NAN); }

// Cushny and Peebles's hours of sleep gained, from Student's paper of 1908.
const Sample Sleep = {1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4};

TEST(PairedTest, GivesStudentsResult) {
  const PairedTest T = pairedTest(Sleep, Alternative::Differs);
  EXPECT_NEAR(T.Difference.Value, 1.58, 1e-12);
  EXPECT_NEAR(known(T.EffectSize) * std::sqrt(10), 4.0621, 5e-5);
  EXPECT_NEAR(known(T.PValue), 0.002833, 5e-7);
  EXPECT_NEAR(known(T.Difference.Low), 0.7001142, 5e-8);
  EXPECT_NEAR(known(T.Difference.High), 2.4598858, 5e-8);
  EXPECT_STREQ(T.Outcome, "better");
}

TEST(PairedTest, HasSides) {
  Sample Less;
  for (const double Hours : Sleep)
    Less.push_back(-Hours);
  EXPECT_NEAR(known(pairedTest(Sleep, Alternative::Greater).PValue), 0.001416,
              5e-7);
  EXPECT_NEAR(known(pairedTest(Less, Alternative::Greater).PValue), 0.998584,
              5e-7);
  EXPECT_NEAR(known(pairedTest(Less, Alternative::Differs).PValue), 0.002833,
              5e-7);
  EXPECT_STREQ(pairedTest(Less, Alternative::Differs).Outcome, "worse");
  EXPECT_STREQ(pairedTest({1, -1, 2}, Alternative::Differs).Outcome,
               "inconclusive");
}

TEST(PairedTest, StatesAResultWhereNothingVaries) {
  const PairedTest Zero = pairedTest({0, 0, 0}, Alternative::Differs);
  EXPECT_STREQ(Zero.Outcome, "identical");
  EXPECT_EQ(Zero.PValue, 1);
  EXPECT_EQ(Zero.EffectSize, 0);
  EXPECT_EQ(Zero.Difference.High, 0);

  const PairedTest Steady = pairedTest({0.1, 0.1, 0.1}, Alternative::Differs);
  EXPECT_STREQ(Steady.Outcome, "better");
  EXPECT_EQ(Steady.PValue, 0);
  EXPECT_FALSE(Steady.EffectSize);

  const PairedTest One = pairedTest({3}, Alternative::Differs);
  EXPECT_FALSE(One.PValue || One.Difference.Low);
}

// Wong et al.: the faults of their table 2 give the last row of their table 3.
TEST(RatioOfMeans, GivesWongsReduction) {
  const Sample Found = {13, 16, 13, 14, 15, 15, 9,  11, 10, 18,
                        15, 16, 12, 13, 12, 16, 12, 14, 14, 14,
                        14, 14, 14, 16, 16, 15, 14, 14, 16, 15};
  const Sample Lost = {1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 0, 4, 3,
                       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0};
  const Mean Ratio = ratioOfMeans(Lost, Found).value_or(Mean());
  EXPECT_NEAR(Ratio.Value, 0.0357, 5e-5);
  EXPECT_FALSE(ratioOfMeans({0, 0}, {0, 0}));
}

TEST(RatioOfMeans, HasThePlainIntervalOfAFixedWhole) {
  const Mean Ratio = ratioOfMeans(Sleep, Sample(10, 2)).value_or(Mean());
  EXPECT_NEAR(known(Ratio.Low), 0.7001142 / 2, 5e-8);
  EXPECT_NEAR(known(ratioOfMeans({1, 2}, {2, 4}).value_or(Mean()).Low), 0.5,
              1e-12);
}

// The first of Anscombe's quartet (1973).
TEST(Fit, GivesAnscombesLine) {
  const Fit Line = fitPolynomial(
      {10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5},
      {8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68}, 1);
  EXPECT_NEAR(Line.Coefficients[0], 3, 0.005);
  EXPECT_NEAR(Line.Coefficients[1], 0.5, 0.0005);
  EXPECT_NEAR(Line.RSquared, 0.667, 0.0005);
}

// Wampler1 of NIST's Statistical Reference Datasets.
TEST(Fit, GivesWamplersQuintic) {
  Sample X, Y;
  for (int At = 0; At <= 20; ++At) {
    X.push_back(At);
    Y.push_back(1 + At * (1 + At * (1 + At * (1 + At * (1 + At)))));
  }
  for (const double Coefficient : fitPolynomial(X, Y, 5).Coefficients)
    EXPECT_NEAR(Coefficient, 1, 1e-8);
}

TEST(Fit, LowersItsDegreeForFewPlaces) {
  const Fit Line = fitPolynomial({1, 1, 2, 2}, {2, 4, 4, 6}, 4);
  EXPECT_EQ(Line.Coefficients, (Sample{1, 2, 0, 0, 0}));
  EXPECT_DOUBLE_EQ(Line.RSquared, 0.5);
  EXPECT_EQ(fitPolynomial({1, 1}, {5, 5}, 4).RSquared, 1);
}

TEST(FiveNumbers, Interpolate) {
  EXPECT_EQ(fiveNumbers({4, 1, 3, 2}), (Sample{1, 1.75, 2.5, 3.25, 4}));
  EXPECT_EQ(fiveNumbers({7}), Sample(5, 7));
}

} // namespace
} // namespace fep
