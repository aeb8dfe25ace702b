// What `fep report` prints when it writes no file.

#ifndef FEP_REPORT_TEXT_FINDINGSREPORT_H
#define FEP_REPORT_TEXT_FINDINGSREPORT_H

#include "results/ReportData.h"
#include "support/Format.h"

namespace fep {

/// Prints \p Shown, which are some or all of the findings of \p From.
llvm::Error printFindingsReport(llvm::ArrayRef<Finding> Shown,
                                const ReportData &From, Format As);

/// Prints the living mutants of \p From, up to \p Most of them.
void printSurvivorsReport(const ReportData &From, size_t Most, Format As);

} // namespace fep

#endif
