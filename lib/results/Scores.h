// A suite's score under each criterion.

#ifndef FEP_RESULTS_SCORES_H
#define FEP_RESULTS_SCORES_H

#include "results/ScoredRun.h"

namespace fep {

struct CriterionScore {
  llvm::StringRef Name, Alias;
  Score Met;
  /// The functions or decisions that are too large to be measured for this
  /// criterion.
  std::vector<std::string> NotMeasured = {};
};

/// The score under each coverage criterion that the run recorded, and then for
/// mutants and faults if the run has them. If \p Within names some functions,
/// the scores are for those functions, and for coverage only.
std::vector<CriterionScore> scoresOf(const ScoredRun &Data,
                                     llvm::ArrayRef<ComponentRef> Within = {});

} // namespace fep

#endif
