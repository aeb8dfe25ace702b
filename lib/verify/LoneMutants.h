// Lets `fep run` decide single cells with stand-alone builds, where it cannot
// trust the instrumented program.

#ifndef FEP_VERIFY_LONEMUTANTS_H
#define FEP_VERIFY_LONEMUTANTS_H

#include "model/Results.h"
#include "support/Clock.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Builds a mutant stand-alone, and returns whether a test fails on it. Both
/// are given by their indices. If the project's runner gives no result for that
/// test, the result of the whole test command counts.
using LoneJudge =
    std::function<llvm::Expected<bool>(unsigned Mutant, size_t Test)>;

/// Builds the original, and returns the judge. \p SoFar needs no verdicts. Its
/// histories need only say whether each test is set aside, and whether the
/// project's runner judges it. A project's build fails with `OutOfTime` at
/// \p Deadline.
llvm::Expected<LoneJudge>
makeLoneJudge(Results SoFar, unsigned Jobs,
              std::optional<Clock::time_point> Deadline = {});

} // namespace fep

#endif
