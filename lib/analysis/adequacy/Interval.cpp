#include "analysis/adequacy/Interval.h"

#include <boost/math/special_functions/beta.hpp>
#include <cmath>

namespace fep {

namespace policies = boost::math::policies;

/// Compute in doubles, which is several times faster, and never throw.
using Policy =
    policies::policy<policies::promote_double<false>,
                     policies::domain_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>>;

/// The distance from the mean of \p Count shares up to the interval's upper
/// end. \p Below is the distance from the mean down to the least share, and
/// \p Above is the distance up to 1.
static double reach(double Count, double Variance, double Below, double Above,
                    double Tail) {
  if (Above <= 0)
    return 0;
  // The mean and the variance once a share of 1 is added.
  const double Rise = Above / (Count + 1);
  const double Scatter =
      Count / (Count + 1) * (std::min(Variance, Below * Above) + Above * Rise);
  const double Under = Below + Rise;
  const double Over = Above - Rise;
  const double Range = Below + Above;
  const double Weight = ((Count + 2) * Under * Over / Scatter - 1) / Range;
  const double Quantile =
      boost::math::ibetac_inv(Under * Weight, Over * Weight, Tail, Policy());
  return std::clamp(Quantile * Range - Below, 0.0, Above);
}

static Interval around(double Mean, double Count, double Variance, double Below,
                       double Above, double Tail) {
  return {Mean - reach(Count, Variance, Above, Mean, Tail),
          std::min(1.0, Mean + reach(Count, Variance, Below, 1 - Mean, Tail))};
}

Interval intervalOfMean(double Mean, const Spread &Counts, double Whole,
                        double Tail) {
  if (Counts.Count == 0)
    return {};
  const double Usual = Counts.Sum / Counts.Count;
  const double Variance = Counts.Squares / Counts.Count - Usual * Usual;
  return around(Mean, Counts.Count, std::max(0.0, Variance) / (Whole * Whole),
                std::clamp((Usual - Counts.Least) / Whole, 0.0, Mean),
                std::clamp((Counts.Most - Usual) / Whole, 0.0, 1 - Mean), Tail);
}

Interval intervalOfRate(double Mean, double Count, double Tail) {
  if (Count == 0)
    return {};
  return around(Mean, Count, Mean * (1 - Mean), Mean, 1 - Mean, Tail);
}

Interval combined(double Mean, Interval A, Interval B, double Weight) {
  const auto Both = [&](double First, double Second) {
    return std::hypot(First - Mean, std::sqrt(Weight) * (Second - Mean));
  };
  return {std::max(0.0, Mean - Both(A.Low, B.Low)),
          std::min(1.0, Mean + Both(A.High, B.High))};
}

} // namespace fep
