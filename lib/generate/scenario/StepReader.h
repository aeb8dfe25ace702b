// Turns the body of a test case into the steps and looks of a scenario.

#ifndef FEP_GENERATE_SCENARIO_STEPREADER_H
#define FEP_GENERATE_SCENARIO_STEPREADER_H

#include "generate/scenario/Views.h"

namespace fep {

/// Fills \p Into from the body of \p Case. A statement that cannot be had apart
/// from its case is left out, such as one that uses a fixture or a `goto`.
/// \p Cases are all the cases of the file, which are never inlined. Returns
/// whether any step calls the library.
bool readSteps(const clang::FunctionDecl &Case,
               llvm::ArrayRef<const clang::FunctionDecl *> Cases,
               const TestSyntax &Syntax, ViewMaker &Views, Scenario &Into);

} // namespace fep

#endif
