// The Test Anything Protocol. A test speaks it if `TapFailure` is among its
// `FailPatterns`, and is then held to its plan as well.

#ifndef FEP_MODEL_TAP_H
#define FEP_MODEL_TAP_H

namespace fep {

/// A line that fails with no TODO, or passes in spite of one.
inline constexpr const char *TapFailure =
    "(^|\n)(not ok[^#\n]*(\n|$|# *([^ Tt]|[Tt][^Oo]|$))|"
    "ok[^#\n]*# *[Tt][Oo][Dd][Oo]|Bail out!)";

/// A second such pattern, for a runner that insists on a plan.
inline constexpr const char *TapWithoutPlan = "^$";

} // namespace fep

#endif
