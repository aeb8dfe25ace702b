// What minimize, select and prioritize choose from: the options that they
// share, and the store and the files that those name.

#ifndef FEP_FEP_SUITEOPTIONS_H
#define FEP_FEP_SUITEOPTIONS_H

#include "analysis/adequacy/Estimate.h"
#include "analysis/suite/Goals.h"
#include "common/CommonOptions.h"
#include "exchange/Import.h"
#include "exchange/RunnerSelection.h"
#include "store/Store.h"

namespace fep {

struct Evidence {
  /// Null if matrices take its place.
  std::unique_ptr<StoreReader> Store;
  TestNames Names;
  Goals Known;
  /// The goals that the choice is made for, and their items.
  std::vector<std::string> Wanted;
  llvm::BitVector Items;
  Candidates Among;
  /// What a suite is held against: the candidates, before any were left out for
  /// a runner or a change.
  llvm::BitVector Pool;
  /// The columns of matrices that no candidate meets.
  std::vector<std::string> Unmet;
  Runner For = Runner::List;
  bool HasCosts = false;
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

struct SuiteOptions {
  /// \p CriterionHelp says what the command makes of `--criterion`.
  void declare(Options &Line, const std::string &CriterionHelp);

  /// With no criterion and no matrix, \p Usual names the goals.
  llvm::Expected<Evidence>
  gather(const CommonOptions &Common,
         llvm::function_ref<std::vector<std::string>(const Results &)> Usual,
         bool NeedsStore = false) const;

  std::vector<std::string> Criteria, Matrices, Keep;
  std::string Cost, Suite;
  std::string RunnerName = RunnerNames.front();

private:
  llvm::Error chooseCandidates(Evidence &From) const;
  llvm::Error price(Evidence &From) const;
};

} // namespace fep

#endif
