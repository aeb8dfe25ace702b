// What each engine is given, and what it answers.

#ifndef FEP_ENGINE_TRIAL_H
#define FEP_ENGINE_TRIAL_H

#include "engine/RowMap.h"

namespace fep {

/// One test. An engine is also given the mutants to judge on it, sorted.
struct Trial {
  Sandbox &Box;
  const Target &Program;
  const RowMap &Rows;
  const Test &Input;
  const Baseline &Base;
};

struct Ruling {
  /// `Uninfected` where the mutant never parts from the original, and `NotRun`
  /// where the engine cannot be sure.
  Verdict Cell = Verdict::NotRun;
  Fallback Doubt = Fallback::CannotFork;
};

struct Rulings {
  /// One for each mutant.
  std::vector<Ruling> Each;
  uint64_t Runs = 0;
};

} // namespace fep

#endif
