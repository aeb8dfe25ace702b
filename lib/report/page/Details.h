// The mutants and the tests of some sites: `Details[]` of web/data/types.ts.
//
// A large matrix would not fit in a page. So each count is exact, and each list
// of tests is cut at a length that keeps the sum of all within a budget.

#ifndef FEP_REPORT_PAGE_DETAILS_H
#define FEP_REPORT_PAGE_DETAILS_H

#include "report/page/Layout.h"
#include "report/page/Witnesses.h"

namespace fep::page {

std::string detailsJson(llvm::ArrayRef<size_t> Sites, const ReportData &From,
                        const Layout &Parts, const Witnesses &Seen);

} // namespace fep::page

#endif
