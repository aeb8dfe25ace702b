// Surveys a project's tests, and makes a test of each case within them.

#ifndef FEP_RUN_PROJECTTESTS_H
#define FEP_RUN_PROJECTTESTS_H

#include "run/Preparation.h"

namespace fep {

/// Fills in `Out.Surveyed`, and adds the cases to `Out.Tests`. Tests that match
/// \p Skipped are set aside unrun. Any other that fails is an error.
llvm::Error surveyProject(Prepared &Out, llvm::ArrayRef<std::string> Skipped);

} // namespace fep

#endif
