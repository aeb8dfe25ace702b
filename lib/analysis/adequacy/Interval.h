// How far the mean of a few shares may be from that of all their kind.
//
// FEP is a mean of shares: of each test's kills among a statement's mutants.
// The cells of one test move together, so an interval that counted cells would
// make one test look like hundreds. One from the variance alone has no width
// when a few tests happen to agree.
//
// So the upper end adds a share of 1 to those that were seen, and is a quantile
// of their mean under uniformly random weights; the lower end adds a 0. That is
// Gaffke's bound. Here a beta distribution with the same range, mean and
// variance stands for the weighted mean. This is exact where there are only two
// values, and for zeros and ones it is Clopper and Pearson's interval.

#ifndef FEP_ANALYSIS_ADEQUACY_INTERVAL_H
#define FEP_ANALYSIS_ADEQUACY_INTERVAL_H

#include <algorithm>
#include <limits>

namespace fep {

inline constexpr double IntervalLevel = 0.95;
/// The chance that an interval may have of missing at each end.
inline constexpr double IntervalTail = (1 - IntervalLevel) / 2;

struct Interval {
  double Low = 0;
  double High = 1;

  bool contains(double Value) const { return Low <= Value && Value <= High; }
};

/// A summary of numbers. The order of whole ones makes no difference.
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

/// For the \p Mean of shares that vary as \p Counts divided by \p Whole do.
Interval intervalOfMean(double Mean, const Spread &Counts, double Whole,
                        double Tail = IntervalTail);

/// For the \p Mean of \p Count shares that vary as much as they can.
Interval intervalOfRate(double Mean, double Count, double Tail = IntervalTail);

/// For a \p Mean that errs independently in the ways \p A and \p B, with the
/// variance of the second scaled by \p Weight.
Interval combined(double Mean, Interval A, Interval B, double Weight);

} // namespace fep

#endif
