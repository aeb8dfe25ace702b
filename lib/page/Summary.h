// All that the page shows but mutants: `Summary` of web/data/types.ts.

#ifndef FEP_PAGE_SUMMARY_H
#define FEP_PAGE_SUMMARY_H

#include "page/Layout.h"
#include "page/Witnesses.h"

namespace fep::page {

std::string summaryJson(const Reported &From, const Layout &Parts,
                        const Witnesses &Seen);

} // namespace fep::page

#endif
