// Findings for the terminal, shaped like a compiler's diagnostics so that
// editors can jump to them.

#ifndef FEP_REPORT_DIAGNOSTICS_H
#define FEP_REPORT_DIAGNOSTICS_H

#include "report/Advice.h"
#include "report/Table.h"

namespace fep {

/// A heading, and then \p Shown, which are some of the findings.
llvm::Error printFindings(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Shown,
                          const Reported &From);

/// Each statement's row, with its survivor and advice.
Table findingTable(llvm::ArrayRef<Finding> Findings, const Reported &From);

} // namespace fep

#endif
