// Draws Wong et al.'s groups of suites, minimizes each, and tries both on
// faults.

#ifndef FEP_STUDY_EXPERIMENTS_REDUCTIONS_H
#define FEP_STUDY_EXPERIMENTS_REDUCTIONS_H

#include "study/experiments/Experiment.h"
#include "study/experiments/FaultSets.h"

namespace fep {

struct Reduction {
  Suite Drawn, Minimized;
  /// The faults that the drawn suite reveals, and those that the minimized
  /// suite does.
  llvm::BitVector Found = {}, StillFound = {};
  /// The mean number of faults that ten distinct random subsets of the drawn
  /// suite reveal, each of the minimized suite's size. Missing if this suite,
  /// or most suites of its group, have fewer than ten such subsets.
  std::optional<double> FoundAtRandom = {};
};

struct SuiteGroup {
  /// As in `size-50` and `block-75`.
  std::string Name;
  std::vector<Reduction> Suites = {};
};

/// Draws a group of suites for each size and level of coverage in \p Plan. A
/// group that the pool cannot fill is left out, with a sentence in \p Notes.
llvm::Expected<std::vector<SuiteGroup>>
drawReductions(const StudySubject &Of, const StudyDesign &Plan,
               const FaultSet &Faults, std::vector<std::string> &Notes);

} // namespace fep

#endif
