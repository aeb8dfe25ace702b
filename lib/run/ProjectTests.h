// Surveys a project's tests, each by the road that it must take; see Roads.h.

#ifndef FEP_RUN_PROJECTTESTS_H
#define FEP_RUN_PROJECTTESTS_H

#include "run/Preparation.h"

namespace fep {

inline constexpr const char *FailsWithoutMutant = "it fails with no mutant";

/// Fills in `Out.Surveyed` for the listed tests in `Out.Tests`. A test that
/// must go by its runner is replaced with the runner's command, and the tests'
/// cases are added. Tests that match a pattern of \p Skipped are set aside and
/// not run.
///
/// A test that fails with no mutant is an error. With \p SetsAsideFailing, it
/// is set aside instead.
llvm::Error surveyProject(Prepared &Out, llvm::ArrayRef<std::string> Skipped,
                          bool SetsAsideFailing);

/// Returns \p Program with its timeout multiplied by \p Tests, for a command
/// that runs that many tests.
Target withTimeFor(size_t Tests, Target Program);

} // namespace fep

#endif
