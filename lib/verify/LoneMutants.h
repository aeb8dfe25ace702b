// Single cells for `fep run`, where it cannot trust a measured program.

#ifndef FEP_VERIFY_LONEMUTANTS_H
#define FEP_VERIFY_LONEMUTANTS_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Builds the mutant of that index alone, and returns whether the test of that
/// index fails. Where a runner gives no test's result, the whole command's
/// counts.
using LoneJudge =
    std::function<llvm::Expected<bool>(unsigned Mutant, size_t Test)>;

/// Builds the original. \p SoFar needs no verdicts, and of each history only
/// whether and by whom the test is run.
llvm::Expected<LoneJudge> makeLoneJudge(Results SoFar, unsigned Jobs);

} // namespace fep

#endif
