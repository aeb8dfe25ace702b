// Tells whether it matters to a test that the sandbox refuses one of the system
// calls in sandbox/FakedCalls.h.

#ifndef FEP_ENGINE_REFUSAL_H
#define FEP_ENGINE_REFUSAL_H

#include "engine/Session.h"

namespace fep {

/// Runs the original of \p T with the call refused, and with its success faked.
/// Fails with the hindrance \p Found if the result or the coverage differs
/// between the two. The exchange folder must hold no files of probes from an
/// earlier run.
llvm::Error checkRefusal(Sandbox &Box, const Target &Program, const Test &T,
                         uint64_t StackBytes, const Hindrance &Found);

} // namespace fep

#endif
