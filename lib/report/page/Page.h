// The HTML report: one file that needs no network. docs/page.md describes it.
//
// Results reach the page as blocks of JSON, deflated and in base64, so no text
// of the user's is ever parsed as HTML. web/data/types.ts has their types. The
// script unpacks the summary when it starts, and a block of mutants when one is
// shown.

#ifndef FEP_REPORT_PAGE_PAGE_H
#define FEP_REPORT_PAGE_PAGE_H

#include "report/paper/Paper.h"
#include "results/ReportData.h"

namespace fep {

/// Reads the whole matrix once.
llvm::Error writeHtml(llvm::raw_ostream &OS, const ReportData &From,
                      llvm::ArrayRef<Paper> Studies = {});
/// Writes the same page with \p Study alone, and no run's results.
void writeStudyHtml(llvm::raw_ostream &OS, const Paper &Study);

} // namespace fep

#endif
