// What `fep run` and `fep merge` end with: the score, and what to do about it.

#ifndef FEP_REPORT_TEXT_RUNSUMMARY_H
#define FEP_REPORT_TEXT_RUNSUMMARY_H

#include "results/Gates.h"
#include "support/Error.h"
#include "support/Format.h"

namespace fep {

/// Prints the summary of the run in \p Store on standard output, and then
/// applies the gates \p Wanted to it. \p Version is that of the running fep.
llvm::Expected<ExitCode> concludeRun(const std::string &Store, Gates &Wanted,
                                     std::string Version, Format As);

} // namespace fep

#endif
