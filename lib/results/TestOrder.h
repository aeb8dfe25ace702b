// Orders the tests for `fep prioritize`. analysis/suite/Order.h has the
// algorithms.

#ifndef FEP_RESULTS_TESTORDER_H
#define FEP_RESULTS_TESTORDER_H

#include "results/SuiteEvidence.h"

namespace fep {

struct OrderPlan {
  /// `total-` or `additional-`, and then `coverage`, `fep` or `kills`. If it is
  /// "", the wanted goals decide between additional kills and coverage.
  std::string By;
  /// A file that names tests to put first, or "".
  std::string First;
  /// The tests of a minimized suite are put first too.
  bool MinimizedFirst = false;
};

struct TestOrder {
  std::vector<unsigned> Tests;
  /// How many of the tests were put first.
  size_t Ahead = 0;
  /// `OrderPlan::By`, with its default filled in.
  std::string By;
};

/// \p From is what was gathered from \p Sources.
llvm::Expected<TestOrder> orderTests(const SuiteEvidence &From,
                                     const SuiteSources &Sources,
                                     const OrderPlan &Plan);

} // namespace fep

#endif
