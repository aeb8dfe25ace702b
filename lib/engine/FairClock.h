// The time that a run has had: what it spent on a core or asleep, and not what
// it spent waiting for a core. A busy machine does not make it pass sooner.

#ifndef FEP_ENGINE_FAIRCLOCK_H
#define FEP_ENGINE_FAIRCLOCK_H

namespace fep {

class FairClock {
public:
  /// To be asked often, by the worker whose descendants are the run. It is
  /// never more than \p WallSeconds.
  double read(double WallSeconds);

private:
  double LastWall = 0;
  double Asleep = 0;
  double Cpu = 0;
};

} // namespace fep

#endif
