// The tests behind each figure of the page, from one pass over the matrix.
//
// As in suites, a whole program counts only for what none of the cases meets.

#ifndef FEP_REPORT_PAGE_WITNESSES_H
#define FEP_REPORT_PAGE_WITNESSES_H

#include "results/ReportData.h"

namespace fep::page {

using BitRows = std::vector<llvm::BitVector>;

/// All else here knows a test by its *place* in `Tests`.
struct Witnesses {
  /// Those that take part, the easiest to follow first.
  std::vector<unsigned> Tests;
  /// For each place, the mutants that it kills and the components it covers.
  BitRows Kills;
  PerKind<BitRows> Covered;
  /// For each mutant, the places that kill it; or, if it lives, those that get
  /// it as near to a kill as any does.
  BitRows OfMutant;
  BitRows OfStatement;
};

/// `Covered` has no rows for du-paths, which suites need not keep.
llvm::Expected<Witnesses> findWitnesses(const ReportData &From);

} // namespace fep::page

#endif
