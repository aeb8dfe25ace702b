// Each test and what it gives: `Test[]` of web/data/types.ts.

#ifndef FEP_PAGE_TESTRECORDS_H
#define FEP_PAGE_TESTRECORDS_H

#include "page/Layout.h"
#include "page/Witnesses.h"
#include "report/Table.h"

namespace fep::page {

Value::List testRecords(const Reported &From, const Layout &Parts,
                        const Witnesses &Seen);

} // namespace fep::page

#endif
