// Measures the revision that a gated diff starts from, where nothing else tells
// which mutants were killed there. Without that, a gate would pass a change
// that only weakens a test.

#ifndef FEP_RUN_BASERUN_H
#define FEP_RUN_BASERUN_H

#include "run/Request.h"

namespace fep {

/// Returns the value for `MeasureRequest::Base`. That is nothing if the
/// revision need not be measured, or cannot be. The store keeps the results for
/// the next diff from the same revision.
llvm::Expected<std::optional<std::string>>
measureBase(const MeasureRequest &Request);

} // namespace fep

#endif
