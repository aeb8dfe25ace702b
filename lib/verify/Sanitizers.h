// How the sanitizers are run, and what they report.

#ifndef FEP_VERIFY_SANITIZERS_H
#define FEP_VERIFY_SANITIZERS_H

#include "execute/Sandbox.h"
#include <set>

namespace fep {

/// Reports as "check" or "check at file:line". They carry no column and no
/// address, which a mutant would move.
using Findings = std::multiset<std::string>;

/// Adapts \p How to a program that was built with sanitizers.
void prepareForSanitizers(Launch &How);

/// The reports in a run's standard error.
Findings parseFindings(llvm::StringRef Errors);

} // namespace fep

#endif
