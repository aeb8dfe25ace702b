// Sizes the portions in which a long run does its work. Between two portions,
// the run can store and show what it has.

#ifndef FEP_ENGINE_PACE_H
#define FEP_ENGINE_PACE_H

#include "sandbox/Workers.h"
#include "support/Clock.h"
#include <algorithm>

namespace fep {

class Pace {
public:
  /// \p Rate is a guess at the units of work that are done in a second.
  Pace(const WorkerSetup &Workers, double Rate)
      : Deadline(Workers.Deadline),
        Size(Rate * std::min(FirstSeconds, secondsLeft() / 16)) {}

  /// The units of work for the next portion, which starts now.
  double start() {
    PortionStart = Clock::now();
    return Size;
  }

  /// Ends a portion of \p Units. Each portion has a fixed cost too, so they
  /// grow. They shrink only before a deadline, since most of a portion that it
  /// cuts short is lost.
  void finish(double Units) {
    const double Took = secondsSince(PortionStart);
    Done += Units;
    Elapsed += Took;
    const double Wanted = std::max(UsualSeconds, Elapsed / 3);
    Size = Units * std::min(std::clamp(Wanted / Took, 1.0, MostGrowth),
                            secondsLeft() / 2 / Took);
  }

  /// How long \p Units of work would take at the pace so far.
  double secondsFor(double Units) const {
    return Done > 0 ? Units * Elapsed / Done : 0;
  }

private:
  static constexpr double FirstSeconds = 2, UsualSeconds = 15, MostGrowth = 6;

  double secondsLeft() const {
    return Deadline ? std::max(0.0, -secondsSince(*Deadline)) : 1e9;
  }

  std::optional<Clock::time_point> Deadline;
  double Size;
  Clock::time_point PortionStart;
  double Done = 0, Elapsed = 0;
};

} // namespace fep

#endif
