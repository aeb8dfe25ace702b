// Draws Wong et al.'s groups of suites, minimizes each, and tries both on
// faults.

#ifndef FEP_STUDY_EXPERIMENTS_REDUCTIONS_H
#define FEP_STUDY_EXPERIMENTS_REDUCTIONS_H

#include "study/experiments/Experiment.h"
#include "study/experiments/FaultSets.h"

namespace fep {

struct Reduction {
  Suite Drawn, Minimized;
  /// The faults that each reveals.
  llvm::BitVector Found = {}, StillFound = {};
  /// The mean of ten distinct random subsets of the minimized suite's size.
  /// Nothing if there are not so many, here or in most of the group.
  std::optional<double> FoundAtRandom = {};
};

struct SuiteGroup {
  /// As in `size-50` and `block-75`.
  std::string Name;
  std::vector<Reduction> Suites = {};
};

/// A group that the pool cannot fill gets a sentence in \p Notes instead.
llvm::Expected<std::vector<SuiteGroup>>
drawReductions(const StudySubject &Of, const StudyDesign &Plan,
               const FaultSet &Faults, std::vector<std::string> &Notes);

} // namespace fep

#endif
