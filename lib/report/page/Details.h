// The mutants and tests of some of the page's sites, as the `Details[]` of
// web/data/types.ts.
//
// A large matrix would not fit in a page. So the counts are exact, but each
// list of tests is cut short, to keep the total length of all lists within a
// budget.

#ifndef FEP_REPORT_PAGE_DETAILS_H
#define FEP_REPORT_PAGE_DETAILS_H

#include "report/page/Layout.h"
#include "report/page/Witnesses.h"
#include "results/DecisionTable.h"

namespace fep::page {

std::string detailsJson(llvm::ArrayRef<size_t> Sites, const ReportData &From,
                        const Layout &Parts, const Witnesses &Seen,
                        const TablesByStatement &Decisions);

} // namespace fep::page

#endif
