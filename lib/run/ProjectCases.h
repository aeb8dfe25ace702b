// Makes a test of each case within a project's tests.

#ifndef FEP_RUN_PROJECTCASES_H
#define FEP_RUN_PROJECTCASES_H

#include "run/Preparation.h"

namespace fep {

/// Adds the cases that the runtime observed in each test to `Out.Tests` and
/// `Out.Surveyed`. Returns the indices of the tests that got none, but may have
/// cases.
llvm::Expected<std::vector<size_t>> addAnnouncedCases(Prepared &Out);

/// For each of the tests \p Programs whose framework can list its cases and run
/// one alone, adds those cases to `Out.Tests`. The caller must still survey
/// them.
llvm::Error addListedCases(Prepared &Out, llvm::ArrayRef<size_t> Programs);

} // namespace fep

#endif
