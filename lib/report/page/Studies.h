// The tables and figures of studies, as the page's script takes them.

#ifndef FEP_REPORT_PAGE_STUDIES_H
#define FEP_REPORT_PAGE_STUDIES_H

#include "report/paper/Paper.h"

namespace fep::page {

/// The `Study[]` of web/data/types.ts.
std::string studiesJson(llvm::ArrayRef<Paper> Studies);

} // namespace fep::page

#endif
