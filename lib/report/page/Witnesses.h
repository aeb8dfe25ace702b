// The tests behind each number on the page, gathered in one pass over the
// matrix.
//
// As when suites are chosen, a test program that has cases counts only for what
// no case kills or covers.

#ifndef FEP_REPORT_PAGE_WITNESSES_H
#define FEP_REPORT_PAGE_WITNESSES_H

#include "results/ReportData.h"

namespace fep::page {

using BitRows = std::vector<llvm::BitVector>;

/// A test's *place* is its index in `Tests`. The other members, and the rest of
/// this folder, refer to tests by place.
struct Witnesses {
  /// The indices of the tests that take part, the easiest to follow first:
  /// programs that have cases come last, and otherwise the fewest steps come
  /// first.
  std::vector<unsigned> Tests;
  /// For each place, the mutants that the test kills and the components that it
  /// covers.
  BitRows Kills;
  PerKind<BitRows> Covered;
  /// For each mutant, the places of the tests that kill it. If it lives, the
  /// places of the tests that come nearest to killing it.
  BitRows OfMutant;
  BitRows OfStatement;
};

/// `Covered` has no rows for du-paths, which suites need not keep.
llvm::Expected<Witnesses> findWitnesses(const ReportData &From);

} // namespace fep::page

#endif
