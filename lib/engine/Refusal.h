// Tells whether it matters to a test that a call of sandbox/FakedCalls.h fails.

#ifndef FEP_ENGINE_REFUSAL_H
#define FEP_ENGINE_REFUSAL_H

#include "engine/Session.h"

namespace fep {

/// Fails with \p Found if the refusal changes the result or the coverage of the
/// original. No probes may be waiting in the exchange folder.
llvm::Error checkRefusal(Sandbox &Box, const Target &Program, const Test &T,
                         uint64_t StackBytes, const Hindrance &Found);

} // namespace fep

#endif
