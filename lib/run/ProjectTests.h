// Surveys a project's tests, each by the road that it must take.

#ifndef FEP_RUN_PROJECTTESTS_H
#define FEP_RUN_PROJECTTESTS_H

#include "run/Preparation.h"

namespace fep {

inline constexpr const char *FailsWithoutMutant = "it fails with no mutant";

/// Fills in `Out.Surveyed` for the listed tests in `Out.Tests`. Those become
/// their runners' commands where they must, and gain their cases. Tests that
/// match
/// \p Skipped are set aside unrun. Any other that fails is an error.
/// A test that fails is an error, unless it \p SetsAsideFailing.
llvm::Error surveyProject(Prepared &Out, llvm::ArrayRef<std::string> Skipped,
                          bool SetsAsideFailing);

/// For the whole command of a runner with so many \p Tests.
Target withTimeFor(size_t Tests, Target Program);

} // namespace fep

#endif
