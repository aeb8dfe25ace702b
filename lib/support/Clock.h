// The clock that times runs and budgets. It never steps back.

#ifndef FEP_SUPPORT_CLOCK_H
#define FEP_SUPPORT_CLOCK_H

#include <chrono>

namespace fep {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point Start) {
  return std::chrono::duration<double>(Clock::now() - Start).count();
}

inline Clock::time_point after(Clock::time_point Start, double Seconds) {
  return Start + std::chrono::duration_cast<Clock::duration>(
                     std::chrono::duration<double>(Seconds));
}

} // namespace fep

#endif
