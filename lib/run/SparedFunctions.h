// Checks what `Choice::SparesUncalled` assumes against the first runs of the
// tests.

#ifndef FEP_RUN_SPAREDFUNCTIONS_H
#define FEP_RUN_SPAREDFUNCTIONS_H

#include "engine/Survey.h"

namespace fep {

/// Whether some test loads a unit that spares a function, and calls that
/// function. The call may be of another unit's copy: a mutant there might then
/// lead the test to the spared copy, which lacks the mutant.
bool needsSparedFunction(const Survey &Surveyed);

} // namespace fep

#endif
