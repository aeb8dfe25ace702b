// The reports that other tools read. docs/reports.md describes each.
//
// To add a format, write its function in a new file of this folder, and declare
// it here. `ReportData` has all that it may show, and the report must carry
// its `notices()`. Then add a line to `Formats` in tools/fep/Report.cpp, which
// gives the format its option and says whether filters of findings apply.
// Describe it in docs/reports.md, and run `scripts/build update-commands`. Give
// it a test in test/report, and add it to the tests there that try every
// format: incomplete-run, changed-source and text-stays-text.

#ifndef FEP_REPORT_FORMATS_FORMATS_H
#define FEP_REPORT_FORMATS_FORMATS_H

#include "results/ReportData.h"

namespace fep {

/// The bytes that the mutants' lists of tests may take. Stryker's viewers read
/// a report as one JavaScript string, which holds 512 MiB.
inline constexpr uint64_t StrykerListBytes = uint64_t{400} << 20;

/// If the lists would take more than \p ListBytes, this warns and names only
/// the first killer of each mutant.
llvm::Error writeStryker(llvm::raw_ostream &OS, const ReportData &From,
                         uint64_t ListBytes);
inline llvm::Error writeStryker(llvm::raw_ostream &OS, const ReportData &From) {
  return writeStryker(OS, From, StrykerListBytes);
}

llvm::Error writeSarif(llvm::raw_ostream &OS, const ReportData &From);
llvm::Error writeLcov(llvm::raw_ostream &OS, const ReportData &From);
llvm::Error writeMarkdown(llvm::raw_ostream &OS, const ReportData &From);

} // namespace fep

#endif
