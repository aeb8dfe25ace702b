// How an FEPC-adequate suite grows with the confidence that is asked of it.

#ifndef FEP_REPORT_PAGE_SUITESIZES_H
#define FEP_REPORT_PAGE_SUITESIZES_H

#include "report/page/Witnesses.h"

namespace fep::page {

struct SuiteSize {
  double Confidence = 0;
  /// The size of a suite that was chosen greedily. A smaller one may exist.
  size_t Tests = 0;
  /// How many statements have fewer tests than their hit number, even in the
  /// whole pool.
  size_t Short = 0;
};

/// The sizes by rising confidence. Empty if no statement has an FEP above 0.
std::vector<SuiteSize> suiteSizes(llvm::ArrayRef<Estimate> Estimates,
                                  const Witnesses &Seen);

} // namespace fep::page

#endif
