// Looks for evidence that a run has undefined behaviour, the only excuse for a
// verdict that differs.

#ifndef FEP_VERIFY_EVIDENCE_H
#define FEP_VERIFY_EVIDENCE_H

#include "verify/StandAloneRunner.h"

namespace fep {

inline constexpr const char *MistypedArgument =
    "a variadic or unprototyped call gets an argument of another type";
inline constexpr const char *BuildsDisagree = "builds at -O0 and -O2 disagree";

/// Returns a sentence of evidence about each cell of \p Trials, or "" where
/// there is none. The cheap kinds of evidence are sought first, and each kind
/// only for the cells that still have none.
llvm::Expected<std::vector<std::string>>
findEvidence(StandAloneRunner &Runs, llvm::ArrayRef<CellToRun> Trials);

} // namespace fep

#endif
