// Coverage by criterion: what each criterion requires, how much of that a suite
// meets, and which requirements it should meet next.

#ifndef FEP_ANALYSIS_ADEQUACY_COVERAGE_H
#define FEP_ANALYSIS_ADEQUACY_COVERAGE_H

#include "analysis/adequacy/Infeasibles.h"
#include "analysis/adequacy/Tally.h"
#include "model/Criterion.h"

namespace fep {

/// The requirements of the criterion \p Wanted, in source order. Infeasible
/// ones are included.
std::vector<ComponentRef> requirementsOf(const Criterion &Wanted,
                                         const Program &Subject,
                                         const Infeasibles &Excluded);

Score scoreOf(llvm::ArrayRef<ComponentRef> Requirements, const Tally &Counts,
              const Infeasibles &Excluded);

/// `covered`, `uncovered`, `unreachable` or `infeasible`.
llvm::StringRef requirementStatus(ComponentRef Which, const Tally &Counts,
                                  const Infeasibles &Excluded);

/// A feasible requirement that the suite does not meet.
struct Gap {
  ComponentRef What;
  /// How many later gaps are closed by any test that closes this one.
  size_t Brings = 0;
  /// The earlier gap whose test would close this one too, if there is one.
  std::optional<ComponentRef> BroughtBy = {};
};

/// Ranks the gaps greedily: next comes the gap whose test would close the most
/// gaps that are still open. `Gap::Brings` is a lower bound. It rests on
/// dominance alone, and assumes that calls return.
std::vector<Gap> rankGaps(llvm::ArrayRef<ComponentRef> Requirements,
                          const Program &Subject, const Tally &Counts,
                          const Infeasibles &Excluded);

} // namespace fep

#endif
