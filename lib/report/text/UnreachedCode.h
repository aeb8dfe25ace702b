// What a reader needs in order to write a test for uncovered statements: their
// code, and the way into it.

#ifndef FEP_REPORT_TEXT_UNREACHEDCODE_H
#define FEP_REPORT_TEXT_UNREACHEDCODE_H

#include "results/ReportData.h"

namespace fep {

/// Prints the source from the barrier of the uncovered \p Found to the last
/// statement behind that barrier. Prints nothing if there is no barrier.
void printUnreachedCode(llvm::raw_ostream &OS, const Finding &Found,
                        const ReportData &From);

/// The ids of the statements that name \p Function, outside that function.
std::vector<std::string> usesOf(llvm::StringRef Function,
                                const Program &Subject);

} // namespace fep

#endif
