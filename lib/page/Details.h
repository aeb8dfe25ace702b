// The mutants and the tests of some sites: `Details[]` of web/data/types.ts.
//
// A large matrix would not fit in a page. So each count is exact, and each list
// of tests is cut at a length that keeps the sum of all within a budget.

#ifndef FEP_PAGE_DETAILS_H
#define FEP_PAGE_DETAILS_H

#include "page/Layout.h"
#include "page/Witnesses.h"

namespace fep::page {

std::string detailsJson(llvm::ArrayRef<size_t> Sites, const Reported &From,
                        const Layout &Parts, const Witnesses &Seen);

} // namespace fep::page

#endif
