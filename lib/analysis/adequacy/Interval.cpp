#include "analysis/adequacy/Interval.h"

#include <boost/math/special_functions/beta.hpp>
#include <cmath>

namespace fep {

namespace policies = boost::math::policies;

/// Doubles are several times faster, and nothing may throw.
using Policy =
    policies::policy<policies::promote_double<false>,
                     policies::domain_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>>;

/// How far above their mean the upper end is, for \p Count shares of which the
/// least is \p Below under the mean, and 1 is \p Above over it.
static double reach(double Count, double Variance, double Below, double Above,
                    double Tail) {
  if (Above <= 0)
    return 0;
  // With the added share.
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
