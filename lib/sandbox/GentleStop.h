// Stops a build so that the next one can go on from its files.
//
// `SIGKILL` would leave half-written files that look up to date. On `SIGTERM`,
// make and Ninja delete the targets that they were making. They do not know of
// a recipe's other files, and make spares a `.PRECIOUS` target. So the files
// that are open for writing are removed as well.

#ifndef FEP_SANDBOX_GENTLESTOP_H
#define FEP_SANDBOX_GENTLESTOP_H

#include "sandbox/View.h"

namespace fep {

/// How long a build's processes get to clean up.
inline constexpr int GraceMilliseconds = 600;

/// Whether the runs of \p Setup are stopped in this way. A build with caps has
/// a mutant in it, and its files are thrown away.
inline bool stopsGently(const ViewSetup &Setup) {
  return Setup.isForBuild() && !Setup.IsCapped;
}

/// Asks the caller's descendants to end. Calls \p Wait, which should take a few
/// milliseconds, until they have ended or their time is up.
void stopGently(const ViewSetup &Setup, llvm::function_ref<void()> Wait);

/// Kills what the process \p Parent has started, and spares that process. Does
/// nothing unless \p Parent is a descendant of the caller.
void killBelow(pid_t Parent);

} // namespace fep

#endif
