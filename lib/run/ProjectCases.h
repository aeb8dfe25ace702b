// Makes a test of each case within a project's tests.

#ifndef FEP_RUN_PROJECTCASES_H
#define FEP_RUN_PROJECTCASES_H

#include "run/Preparation.h"

namespace fep {

/// Adds to `Out.Tests` and `Out.Surveyed` the cases that each test announced.
/// Returns the tests that may have cases and announced none.
std::vector<size_t> addAnnouncedCases(Prepared &Out);

/// Adds to `Out.Tests` the cases that the frameworks of \p Programs can list
/// and run alone. They are still to be surveyed.
llvm::Error addListedCases(Prepared &Out, llvm::ArrayRef<size_t> Programs);

} // namespace fep

#endif
