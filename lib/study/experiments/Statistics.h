// The statistics of the studies. No result is ever NaN: an undefined value is
// an empty `optional`.

#ifndef FEP_STUDY_EXPERIMENTS_STATISTICS_H
#define FEP_STUDY_EXPERIMENTS_STATISTICS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace fep {

using Numbers = llvm::ArrayRef<double>;

/// Every sample in this file must have at least one number.
double meanOf(Numbers Sample);

/// A mean and its 95% interval by Student's t. A sample of one number has no
/// interval.
struct Mean {
  double Value = 0;
  std::optional<double> Low = {}, High = {};
};

Mean boundedMean(Numbers Sample);
/// \p Of with its interval clamped to the range from 0 to 100.
Mean asPercentage(Mean Of);
/// The ratio of two paired samples' means, with an interval by the delta
/// method. Missing if the mean of \p Wholes is 0.
std::optional<Mean> ratioOfMeans(Numbers Parts, Numbers Wholes);

enum class Alternative : uint8_t { Differs, Greater };

/// A t-test of paired differences.
struct PairedTest {
  Mean Difference;
  /// Cohen's d_z: the mean over the standard deviation. It is 0 if all
  /// differences are 0, and missing if they all have the same other value.
  std::optional<double> EffectSize = {};
  /// It is 1 if all differences are 0. Otherwise it is missing if there is only
  /// one pair.
  std::optional<double> PValue = {};
  /// `better`, `worse` or `inconclusive` at the level 0.05, or `identical`.
  const char *Outcome = "inconclusive";
};

PairedTest pairedTest(Numbers Differences, Alternative Against);

/// The minimum, the three quartiles and the maximum. Quartiles are interpolated
/// linearly.
std::vector<double> fiveNumbers(std::vector<double> Sample);

/// Spearman's correlation, with mean ranks for ties. Missing if either sample
/// does not vary.
std::optional<double> rankCorrelation(Numbers X, Numbers Y);

struct Fit {
  /// The coefficients of x^0, x^1 and so on.
  std::vector<double> Coefficients;
  /// It is 1 if y does not vary.
  double RSquared = 1;
};

/// Fits by least squares. If \p X has too few distinct values for \p Degree,
/// the highest coefficients are 0.
Fit fitPolynomial(Numbers X, Numbers Y, unsigned Degree);

} // namespace fep

#endif
