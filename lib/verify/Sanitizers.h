// How the sanitizers are run, and what they report.

#ifndef FEP_VERIFY_SANITIZERS_H
#define FEP_VERIFY_SANITIZERS_H

#include "sandbox/Sandbox.h"
#include <set>

namespace fep {

/// Reports as "check" or "check at file:line". They carry no column and no
/// address, which a mutant would move.
using Findings = std::multiset<std::string>;

/// Their options. \p Log is `stderr`, or how the paths of their reports start.
std::vector<std::string> sanitizerVariables(uint64_t MemoryBytes,
                                            const std::string &Log);

/// Adapts \p How to a program that was built with sanitizers.
void prepareForSanitizers(Launch &How);

/// The reports in a run's standard error.
Findings parseFindings(llvm::StringRef Errors);

/// A sentence on the first report that only \p Mutant has, or "".
std::string newFinding(const Findings &Mutant, const Findings &Original);

} // namespace fep

#endif
