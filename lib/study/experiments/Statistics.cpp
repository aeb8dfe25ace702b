#include "study/experiments/Statistics.h"

#include "analysis/adequacy/Interval.h"
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/bivariate_statistics.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <boost/math/tools/polynomial.hpp>
#include <numeric>
#include <set>

namespace fep {

namespace math = boost::math;

static double countOf(Numbers Sample) {
  return static_cast<double>(Sample.size());
}

// Boost's running mean would give whole numbers a mean such
// as 18.141999999999996.
double meanOf(Numbers Sample) {
  return static_cast<double>(
      std::accumulate(Sample.begin(), Sample.end(), 0.0L) / countOf(Sample));
}

static double deviationOf(Numbers Sample) {
  return std::sqrt(
      math::statistics::sample_variance(Sample.begin(), Sample.end()));
}

Mean boundedMean(Numbers Sample) {
  const double Value = meanOf(Sample), Count = countOf(Sample);
  if (Count < 2)
    return {Value};
  const double Margin =
      quantile(math::students_t(Count - 1), 1 - IntervalTail) *
      deviationOf(Sample) / std::sqrt(Count);
  return {Value, Value - Margin, Value + Margin};
}

Mean asPercentage(Mean Of) {
  for (std::optional<double> *End : {&Of.Low, &Of.High})
    if (*End)
      *End = std::clamp(**End, 0.0, 100.0);
  return Of;
}

std::optional<Mean> ratioOfMeans(Numbers Parts, Numbers Wholes) {
  const double Whole = meanOf(Wholes);
  if (Whole == 0)
    return std::nullopt;
  const double Ratio = meanOf(Parts) / Whole;
  std::vector<double> Linear;
  for (const auto [Part, Of] : llvm::zip_equal(Parts, Wholes))
    Linear.push_back(Ratio + (Part - Ratio * Of) / Whole);
  const Mean Bounds = boundedMean(Linear);
  return Mean{Ratio, Bounds.Low, Bounds.High};
}

PairedTest pairedTest(Numbers Differences, Alternative Against) {
  PairedTest Test = {boundedMean(Differences)};
  const double Value = Test.Difference.Value, Count = countOf(Differences);
  if (llvm::all_of(Differences, [](double D) { return D == 0; }))
    return {Test.Difference, 0, 1, "identical"};
  if (Count < 2)
    return Test;
  // The chance of a mean so far on its own side of 0.
  double Tail = 0;
  if (!llvm::all_equal(Differences)) {
    const double Effect = Value / deviationOf(Differences);
    Test.EffectSize = Effect;
    Tail =
        cdf(math::students_t(Count - 1), -std::abs(Effect) * std::sqrt(Count));
  }
  const bool IsTwoSided = Against == Alternative::Differs;
  Test.PValue = IsTwoSided ? 2 * Tail : Value > 0 ? Tail : 1 - Tail;
  if (Test.PValue <= 2 * IntervalTail)
    Test.Outcome = Value > 0 ? "better" : "worse";
  return Test;
}

std::vector<double> fiveNumbers(std::vector<double> Sample) {
  llvm::sort(Sample);
  std::vector<double> Five;
  for (size_t Quarters = 0; Quarters <= 4; ++Quarters) {
    const size_t Place = (Sample.size() - 1) * Quarters;
    Five.push_back(std::lerp(Sample[Place / 4], Sample[(Place + 3) / 4],
                             static_cast<double>(Place % 4) / 4));
  }
  return Five;
}

// Forsythe's orthogonal polynomials need no system of equations, which would be
// ill-conditioned.
Fit fitPolynomial(Numbers X, Numbers Y, unsigned Degree) {
  using Real = long double;
  using Polynomial = math::tools::polynomial<Real>;
  const size_t Terms =
      std::min<size_t>(Degree + 1, std::set(X.begin(), X.end()).size());
  Polynomial Sum, Before, Basis = {1};
  Real NormBefore = 1;
  for (size_t Term = 0; Term < Terms; ++Term) {
    Real Norm = 0, Moment = 0, Share = 0;
    for (const auto [Across, Up] : llvm::zip_equal(X, Y)) {
      const Real At = Basis(Across);
      Norm += At * At;
      Moment += Across * At * At;
      Share += Up * At;
    }
    Sum += Basis * (Share / Norm);
    Before = std::exchange(Basis, Basis * Polynomial{-Moment / Norm, 1} -
                                      Before * (Norm / NormBefore));
    NormBefore = Norm;
  }

  Fit Found = {{Sum.data().begin(), Sum.data().end()}};
  Found.Coefficients.resize(Degree + 1);
  if (llvm::all_equal(Y))
    return Found;
  Real Residue = 0;
  for (const auto [Across, Up] : llvm::zip_equal(X, Y))
    Residue += std::pow(Up - Sum(Across), 2);
  Found.RSquared = 1 - static_cast<double>(Residue) / countOf(Y) /
                           math::statistics::variance(Y.begin(), Y.end());
  return Found;
}

/// Twice each number's mean rank.
static std::vector<double> ranksOf(Numbers Sample) {
  std::vector<double> Sorted = Sample, Ranks;
  std::ranges::sort(Sorted);
  for (const double Number : Sample) {
    const auto [First, End] = std::ranges::equal_range(Sorted, Number);
    Ranks.push_back(
        static_cast<double>((First - Sorted.begin()) + (End - Sorted.begin())));
  }
  return Ranks;
}

std::optional<double> rankCorrelation(Numbers X, Numbers Y) {
  const auto Varies = [](Numbers Sample) {
    return std::ranges::adjacent_find(Sample, std::not_equal_to()) !=
           Sample.end();
  };
  if (!Varies(X) || !Varies(Y))
    return std::nullopt;
  return math::statistics::correlation_coefficient(ranksOf(X), ranksOf(Y));
}

} // namespace fep
