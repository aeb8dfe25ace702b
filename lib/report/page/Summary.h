// Everything that the page shows, apart from the details of each site: the
// `Summary` of web/data/types.ts.

#ifndef FEP_REPORT_PAGE_SUMMARY_H
#define FEP_REPORT_PAGE_SUMMARY_H

#include "report/page/Layout.h"
#include "report/page/Witnesses.h"

namespace fep::page {

std::string summaryJson(const ReportData &From, const Layout &Parts,
                        const Witnesses &Seen);

} // namespace fep::page

#endif
