// Each test and what it contributes: the `Test[]` of web/data/types.ts.

#ifndef FEP_REPORT_PAGE_TESTRECORDS_H
#define FEP_REPORT_PAGE_TESTRECORDS_H

#include "report/page/Layout.h"
#include "report/page/Witnesses.h"
#include "support/Table.h"

namespace fep::page {

Value::List testRecords(const ReportData &From, const Layout &Parts,
                        const Witnesses &Seen);

} // namespace fep::page

#endif
