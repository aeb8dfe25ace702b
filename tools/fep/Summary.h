// The result of `fep run`: the score, and what to do about it.

#ifndef FEP_FEP_SUMMARY_H
#define FEP_FEP_SUMMARY_H

#include "common/CommonOptions.h"
#include <optional>

namespace fep {

/// Prints the summary of the store that \p Common names on standard output.
/// Returns the mutation score in percent, or nothing if no mutant counts
/// towards it.
llvm::Expected<std::optional<double>> printSummary(const CommonOptions &Common);

} // namespace fep

#endif
