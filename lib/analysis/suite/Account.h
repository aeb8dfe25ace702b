// Why each test is in a suite, and what the suite may lose.

#ifndef FEP_ANALYSIS_SUITE_ACCOUNT_H
#define FEP_ANALYSIS_SUITE_ACCOUNT_H

#include "analysis/suite/Goals.h"
#include <functional>

namespace fep {

/// The demands that would lack a hit without some test.
struct Need {
  size_t Count = 0;
  /// The item of the one that has fewest tests.
  unsigned Item = 0;
};

/// For each test, in \p Suite or not.
std::vector<Need> needsOf(const llvm::BitVector &Suite, const Demands &Asked);

/// Chooses a suite with no regard to the items \p Hidden.
using Chooser = std::function<llvm::BitVector(const llvm::BitVector &Hidden)>;

/// How many hard mutants are killed by suites that were chosen without them.
///
/// Each of \p Folds choices is blind to its share of \p Mutants. Those with the
/// same killers in \p Pool are hidden together and count as one, or each would
/// give the others away.
Score heldOutKills(const Goals &From, const Goal &Mutants,
                   const llvm::BitVector &Pool, unsigned Folds, uint64_t Seed,
                   const Chooser &Choose);

} // namespace fep

#endif
