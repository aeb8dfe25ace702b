// Carries out the renames that an ordinary user's overlays refuse: of a folder
// that was there before the run, and from one overlay to another. A link from
// one to another cannot be made, and is a hindrance.

#ifndef FEP_SANDBOX_EMULATEDRENAMES_H
#define FEP_SANDBOX_EMULATEDRENAMES_H

#include "sandbox/CallTrap.h"

namespace fep {

/// Answers \p Call, which renames or links \p From to \p To. Runs may write
/// both, and outside the sandbox they are on one file system.
CallAnswer moveForRun(const HeldCall &Call, const std::string &From,
                      const std::string &To);

} // namespace fep

#endif
