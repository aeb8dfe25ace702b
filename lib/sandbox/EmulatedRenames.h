// Carries out, on a run's behalf, the renames that an ordinary user's overlays
// refuse. They refuse to rename a folder that was there before the run, and to
// rename from one overlay to another. A hard link from one overlay to another
// cannot be emulated, and is a hindrance.

#ifndef FEP_SANDBOX_EMULATEDRENAMES_H
#define FEP_SANDBOX_EMULATEDRENAMES_H

#include "sandbox/CallTrap.h"

namespace fep {

/// Answers \p Call, which renames or links \p From to \p To. Runs must be
/// allowed to write both paths, and outside the sandbox both must be on one
/// file system.
CallAnswer moveForRun(const HeldCall &Call, const std::string &From,
                      const std::string &To);

} // namespace fep

#endif
