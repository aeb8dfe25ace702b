// How the sanitizers are run, and what they report.

#ifndef FEP_VERIFY_SANITIZERS_H
#define FEP_VERIFY_SANITIZERS_H

#include "sandbox/Sandbox.h"
#include <set>

namespace fep {

/// Sanitizers' reports, each as "check" or "check at file:line". They have no
/// column and no address, since a mutant would move those.
using Findings = std::multiset<std::string>;

/// The `NAME=value` entries that give the sanitizers their options. \p Log is
/// `stderr`, or the start of the paths to which they write their reports.
std::vector<std::string> sanitizerVariables(uint64_t MemoryBytes,
                                            const std::string &Log);

/// Adapts \p How to a program that was built with sanitizers.
void prepareForSanitizers(Launch &How);

/// The reports in a run's standard error.
Findings parseFindings(llvm::StringRef Errors);

/// A sentence about the first report that \p Mutant has and \p Original lacks,
/// or "".
std::string newFinding(const Findings &Mutant, const Findings &Original);

} // namespace fep

#endif
