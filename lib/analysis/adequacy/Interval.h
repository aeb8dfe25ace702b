// Confidence intervals for the mean of a small sample of *shares*, which are
// numbers from 0 to 1.
//
// FEP is such a mean. Each test gives one share: the part of a statement's
// mutants that it kills. The cells of one test are not independent, so an
// interval that counted cells would make one test look like hundreds. An
// interval from the variance alone would have no width when a few tests happen
// to agree.
//
// So this uses Gaffke's bound. For the upper end, add a share of 1 to those
// that were seen, and take a quantile of their mean under uniformly random
// weights. For the lower end, add a share of 0. Here a beta distribution with
// the same range, mean and variance stands for the weighted mean. That is exact
// if there are only two values. For zeros and ones, it gives Clopper and
// Pearson's interval.

#ifndef FEP_ANALYSIS_ADEQUACY_INTERVAL_H
#define FEP_ANALYSIS_ADEQUACY_INTERVAL_H

#include <algorithm>
#include <limits>

namespace fep {

inline constexpr double IntervalLevel = 0.95;
/// The allowed chance that the true value lies beyond one given end.
inline constexpr double IntervalTail = (1 - IntervalLevel) / 2;

struct Interval {
  double Low = 0;
  double High = 1;

  bool contains(double Value) const { return Low <= Value && Value <= High; }
};

/// The count, sums and extremes of some numbers. If they are integers, the
/// order in which they are added makes no difference.
struct Spread {
  double Count = 0;
  double Sum = 0;
  double Squares = 0;
  double Least = std::numeric_limits<double>::infinity();
  double Most = -std::numeric_limits<double>::infinity();

  void add(double Number) {
    ++Count;
    Sum += Number;
    Squares += Number * Number;
    Least = std::min(Least, Number);
    Most = std::max(Most, Number);
  }
};

/// The interval around \p Mean, for shares whose spread is that of \p Counts
/// divided by \p Whole.
Interval intervalOfMean(double Mean, const Spread &Counts, double Whole,
                        double Tail = IntervalTail);

/// The interval around \p Mean, for \p Count shares that vary as much as they
/// can: each is 0 or 1.
Interval intervalOfRate(double Mean, double Count, double Tail = IntervalTail);

/// The interval around a \p Mean that has two independent errors, whose own
/// intervals are \p A and \p B. The variance of the second is scaled by
/// \p Weight.
Interval combined(double Mean, Interval A, Interval B, double Weight);

} // namespace fep

#endif
