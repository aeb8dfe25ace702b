// Puts into words what keeps a test from the fastest engine.

#ifndef FEP_ENGINE_OBSTACLE_H
#define FEP_ENGINE_OBSTACLE_H

#include "engine/Survey.h"

namespace fep {

/// What the original did when the snapshot engine gave up on it, as a clause
/// such as "it calls ioctl". \p Call is the number of its last system call, and
/// \p Path the file that this opens, if it does.
std::string describeRefusedCall(Fallback Why, int64_t Call,
                                llvm::StringRef Path);

/// The value for `History::Obstacle`. It names the programs that \p T starts,
/// where those are the cause.
std::string obstacleOf(const Test &T, const ReferenceRun &Reference);

} // namespace fep

#endif
