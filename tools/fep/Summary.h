// The result of `fep run` and `fep merge`: the score, and what to do about it.

#ifndef FEP_FEP_SUMMARY_H
#define FEP_FEP_SUMMARY_H

#include "Gates.h"

namespace fep {

/// Prints the summary of the store that \p Common names on standard output, and
/// holds it against \p Wanted.
llvm::Expected<ExitCode> conclude(const CommonOptions &Common, Gates &Wanted);

} // namespace fep

#endif
