// The statistics of the studies. None is ever NaN: what is undefined is
// missing.

#ifndef FEP_STUDY_EXPERIMENTS_STATISTICS_H
#define FEP_STUDY_EXPERIMENTS_STATISTICS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace fep {

using Numbers = llvm::ArrayRef<double>;

/// Of at least one number, as are all below.
double meanOf(Numbers Sample);

/// With Student's 95% interval, which one number does not have.
struct Mean {
  double Value = 0;
  std::optional<double> Low = {}, High = {};
};

Mean boundedMean(Numbers Sample);
/// With its interval cut off at 0 and 100.
Mean asPercentage(Mean Of);
/// The ratio of two paired samples' means, with an interval by the delta
/// method. Nothing if that of \p Wholes is 0.
std::optional<Mean> ratioOfMeans(Numbers Parts, Numbers Wholes);

enum class Alternative : uint8_t { Differs, Greater };

/// A t-test of paired differences.
struct PairedTest {
  Mean Difference;
  /// Cohen's d_z: the mean over the standard deviation. It is 0 where all
  /// differences are, and missing where they are all one other number.
  std::optional<double> EffectSize = {};
  /// 1 where all differences are 0. Otherwise one pair has none.
  std::optional<double> PValue = {};
  /// `better`, `worse` or `inconclusive` at the level 0.05, or `identical`.
  const char *Outcome = "inconclusive";
};

PairedTest pairedTest(Numbers Differences, Alternative Against);

/// The least, the three quartiles and the most, by linear interpolation.
std::vector<double> fiveNumbers(std::vector<double> Sample);

struct Fit {
  /// From that of x^0.
  std::vector<double> Coefficients;
  /// 1 where y does not vary.
  double RSquared = 1;
};

/// By least squares, of a lower degree if \p X has too few distinct values.
Fit fitPolynomial(Numbers X, Numbers Y, unsigned Degree);

} // namespace fep

#endif
