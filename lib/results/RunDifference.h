// How the fates of mutants changed between two runs. Mutants are matched as
// marks and baselines match them, so moved lines make no difference.

#ifndef FEP_RESULTS_RUNDIFFERENCE_H
#define FEP_RESULTS_RUNDIFFERENCE_H

#include "results/ScoredRun.h"

namespace fep {

struct RunDifference {
  /// Each list holds indices into the later run's mutants. These were killed in
  /// the earlier run, and now live.
  std::vector<size_t> NewlySurviving;
  /// The living mutants that the earlier run did not have.
  std::vector<size_t> NewSurvivors;
  /// The mutants that lived in the earlier run, and are now killed.
  std::vector<size_t> NewlyKilled;
  /// How many mutants only the later run has, and how many only the earlier.
  size_t Added = 0, Gone = 0;
};

RunDifference compareRuns(const ScoredRun &Then, const ScoredRun &Now);

} // namespace fep

#endif
