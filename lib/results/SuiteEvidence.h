// What `fep minimize`, `fep select` and `fep prioritize` choose from: the
// candidate tests, their costs, and the goals that each test meets. These come
// from a store, from matrices in files, or from both.

#ifndef FEP_RESULTS_SUITEEVIDENCE_H
#define FEP_RESULTS_SUITEEVIDENCE_H

#include "analysis/suite/Goals.h"
#include "exchange/MatrixInput.h"
#include "exchange/RunnerSelection.h"
#include "store/Store.h"

namespace fep {

/// Where the evidence comes from, as the user's options say.
struct SuiteSources {
  /// The names of the store's goals to choose for.
  std::vector<std::string> Criteria;
  /// Files with a matrix each. Each matrix is one more goal.
  std::vector<std::string> Matrices;
  /// The names of tests that must be in the suite.
  std::vector<std::string> Keep;
  /// "" or `count` for a cost of 1 each, `time`, or a file of costs.
  std::string Cost;
  /// A file that names the candidates, or "" for all tests.
  std::string Suite;
  /// One of `RunnerNames`: the runner that is to run the suite.
  std::string RunnerName = RunnerNames.front();
};

struct SuiteEvidence {
  /// Null if only matrices were read.
  std::unique_ptr<StoreReader> Store;
  TestNames Names;
  /// Every goal that the sources have, whether or not it is wanted.
  Goals Known;
  /// The names of the goals that the choice is made for.
  std::vector<std::string> Wanted;
  /// A bit for each item of `Known`, set if a wanted goal has it.
  llvm::BitVector Items;
  Candidates Among;
  /// The tests that a suite is compared with: the candidates, before any were
  /// left out because the runner cannot select them or no change touches them.
  llvm::BitVector Pool;
  /// The ids of the matrices' columns that no candidate meets.
  std::vector<std::string> Unmet;
  Runner For = Runner::List;
  /// False if every test costs 1.
  bool HasCosts = false;
  /// False if the store or a matrix has a cell with no verdict.
  bool Complete = true;

  bool stopsAtFirstKill() const {
    return Store && Store->results().From.StopsAtFirstKill;
  }
  /// The sentence that follows a suite which is proven to cost least.
  const char *proofText() const {
    return Complete ? " That is proven to be the least."
                    : " That is the least for the cells that were run.";
  }
};

/// Names the goals for a run, where the user has named none.
using DefaultGoals =
    llvm::function_ref<std::vector<std::string>(const Results &)>;

/// Reads \p Sources. The store in \p Folder is left unread only if matrices are
/// the only goals, the suite is printed as a list, and \p NeedsStore is false.
llvm::Expected<SuiteEvidence> gatherEvidence(const SuiteSources &Sources,
                                             const std::string &Folder,
                                             DefaultGoals Usual,
                                             bool NeedsStore);

} // namespace fep

#endif
