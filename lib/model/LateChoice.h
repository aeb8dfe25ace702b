// Applies a choice of mutants to a unit that was built with all of them, so
// that one build can serve any sample and any choice of places.
//
// The result is what the compiler makes of the same choice: the same mutants,
// counts and warnings. For that, a unit remembers the offers that did not
// become mutants (`Selection::Withheld`), and the choice goes through all
// offers again in their order.

#ifndef FEP_MODEL_LATECHOICE_H
#define FEP_MODEL_LATECHOICE_H

#include "model/Choice.h"
#include "model/Unit.h"

namespace fep {

/// The settings of \p Wanted that only the compiler can apply.
Settings compiledSettings(const Choice &Wanted);
/// Whether \p Wanted leaves out mutants that its `compiledSettings` keep.
bool narrowsLate(const Choice &Wanted);

/// Leaves in \p U only the mutants that \p Wanted chooses. \p U was built with
/// the `compiledSettings` of \p Wanted, and is within the limit on mutants.
void chooseLate(Unit &U, const Choice &Wanted);

/// The compiler has one of these texts in its message if it fails for a cause
/// that a choice of fewer mutants may remove.
inline constexpr const char *LimitAdvice = "--max-mutants sets another limit",
                            *SchemaFault = "this is a limit or a fault of fep";

} // namespace fep

#endif
