// Guesses which results a caller must release, and how. It goes by types and by
// names. A wrong guess costs only kills, since sanitizers check each take.

#ifndef FEP_GENERATE_SCENARIO_OWNERSHIP_H
#define FEP_GENERATE_SCENARIO_OWNERSHIP_H

#include "generate/scenario/TestSyntax.h"

namespace fep {

/// The name of the function that releases what \p Maker returns, or "".
std::string releaserFor(const clang::FunctionDecl &Maker,

                        const TestSyntax &Syntax);

} // namespace fep

#endif
