// What each criterion requires, how much of that a suite meets, and what it
// should meet next.

#ifndef FEP_ANALYSIS_ADEQUACY_COVERAGE_H
#define FEP_ANALYSIS_ADEQUACY_COVERAGE_H

#include "analysis/adequacy/Infeasibles.h"
#include "analysis/adequacy/Tally.h"
#include "model/Criterion.h"

namespace fep {

/// In source order, the infeasible ones too.
std::vector<ComponentRef> requirementsOf(const Criterion &Wanted,
                                         const Program &Subject,
                                         const Infeasibles &Excluded);

Score scoreOf(llvm::ArrayRef<ComponentRef> Requirements, const Tally &Counts,
              const Infeasibles &Excluded);

/// A feasible requirement that the suite does not meet.
struct Gap {
  ComponentRef What;
  /// How many later gaps any test that meets this one closes too.
  size_t Brings = 0;
  /// The earlier gap that brings this one.
  std::optional<ComponentRef> BroughtBy = {};
};

/// Greedily, by what each adds to those before it. What one brings is a lower
/// bound: it rests on dominance alone, and on calls that return.
std::vector<Gap> rankGaps(llvm::ArrayRef<ComponentRef> Requirements,
                          const Program &Subject, const Tally &Counts,
                          const Infeasibles &Excluded);

} // namespace fep

#endif
