// Carries out the renames that an ordinary user's overlays refuse: of a folder
// that was there before the run, and from one overlay to another. A link from
// one to another cannot be made, and is a hindrance.

#ifndef FEP_EXECUTE_MOVES_H
#define FEP_EXECUTE_MOVES_H

#include "execute/CallTrap.h"

namespace fep {

/// Answers \p Call, which renames or links \p From to \p To. Runs may write
/// both, and outside the sandbox they are on one file system.
Answer moveForRun(const HeldCall &Call, const std::string &From,
                  const std::string &To);

} // namespace fep

#endif
