// Why each test is in a suite, and what the suite may lose.

#ifndef FEP_ANALYSIS_SUITE_ACCOUNT_H
#define FEP_ANALYSIS_SUITE_ACCOUNT_H

#include "analysis/suite/Goals.h"
#include <functional>

namespace fep {

/// Why a suite needs one test. `Count` is the number of demands that would lack
/// a hit without it.
struct Need {
  size_t Count = 0;
  /// Among those demands, the item of the one that the fewest tests meet.
  unsigned Item = 0;
};

/// One `Need` for each test. A test outside \p Suite has a count of 0.
std::vector<Need> needsOf(const llvm::BitVector &Suite, const Demands &Asked);

/// Chooses a suite with no regard to the items \p Hidden.
using Chooser = std::function<llvm::BitVector(const llvm::BitVector &Hidden)>;

/// Estimates how well \p Choose does on faults that it has not seen: counts the
/// hard mutants that are killed by suites which were chosen without them. A
/// mutant is hard if few tests kill it.
///
/// The \p Mutants are divided into \p Folds groups, and one suite is chosen
/// with each group hidden. Mutants with the same killers in \p Pool are hidden
/// together and count as one, since each would give the others away.
Score heldOutKills(const Goals &From, const Goal &Mutants,
                   const llvm::BitVector &Pool, unsigned Folds, uint64_t Seed,
                   const Chooser &Choose);

} // namespace fep

#endif
