// Measures a run's time so that a busy machine does not make it time out
// sooner. The clock counts the time that the run spends on a core or asleep. It
// leaves out the time that the run waits for a core.

#ifndef FEP_ENGINE_FAIRCLOCK_H
#define FEP_ENGINE_FAIRCLOCK_H

namespace fep {

class FairClock {
public:
  /// Returns the run's time so far, which is never more than \p WallSeconds.
  /// The clock works by sampling, so call this often. The caller must be the
  /// worker whose descendants are the run's processes.
  double read(double WallSeconds);

private:
  double LastWall = 0;
  double Asleep = 0;
  double Cpu = 0;
};

} // namespace fep

#endif
