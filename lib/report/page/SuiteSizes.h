// How an FEPC-adequate suite grows with the confidence that is asked of it.

#ifndef FEP_REPORT_PAGE_SUITESIZES_H
#define FEP_REPORT_PAGE_SUITESIZES_H

#include "report/page/Witnesses.h"

namespace fep::page {

struct SuiteSize {
  double Confidence = 0;
  /// Of a greedy suite, so a smaller one may exist.
  size_t Tests = 0;
  /// The statements for which all the tests are too few.
  size_t Short = 0;
};

/// By rising confidence; none if no statement has an FEP.
std::vector<SuiteSize> suiteSizes(llvm::ArrayRef<Estimate> Estimates,
                                  const Witnesses &Seen);

} // namespace fep::page

#endif
