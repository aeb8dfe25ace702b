// Finds simple facts that hold whenever the original comes to the head of a
// loop, such as `i <= n`. It guesses many, and drops each that some stretch may
// break, until the rest uphold each other (Flanagan and Leino's Houdini).

#ifndef FEP_EQUIVALENCE_INVARIANTS_H
#define FEP_EQUIVALENCE_INVARIANTS_H

#include "equivalence/Stretch.h"

namespace fep {

/// For each cut, what holds of the `Start` of its stretch.
std::vector<z3::expr> invariantsOf(Vocabulary &Words,
                                   const FunctionOutline &Outline,
                                   llvm::ArrayRef<Stretch> Stretches);

} // namespace fep

#endif
