// Findings for the terminal, shaped like a compiler's diagnostics so that
// editors can jump to them.

#ifndef FEP_REPORT_TEXT_DIAGNOSTICS_H
#define FEP_REPORT_TEXT_DIAGNOSTICS_H

#include "report/text/Advice.h"
#include "support/Table.h"

namespace fep {

/// `survivors`, or with a kind, `survivors,memory`.
std::string labelOf(const Finding &Found);
/// `7 findings: 2 uncovered, 5 with survivors`.
std::string findingCounts(llvm::ArrayRef<Finding> Findings);

/// The title above a list of \p Shown findings. If there are no findings, the
/// sentence to print instead.
std::string findingsTitle(size_t Shown, const ReportData &From);

/// Prints that title and then \p Shown, which are some or all of the findings.
/// Reads the whole matrix.
llvm::Error printFindings(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Shown,
                          const ReportData &From);
/// Prints \p Shown with no title and no evidence, and so does not read the
/// matrix.
void printFindingsBriefly(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Shown,
                          const ReportData &From);

/// A line for each of \p Mutants, up to \p Most. A change to a macro has one
/// line for all of its expansions.
void printLiving(llvm::raw_ostream &OS, const llvm::BitVector &Mutants,
                 const ReportData &From, size_t Most = SIZE_MAX);

/// A row for each finding: the columns of `statementTable`, and then the
/// survivor and the advice.
Table findingTable(llvm::ArrayRef<Finding> Findings, const ReportData &From);

} // namespace fep

#endif
