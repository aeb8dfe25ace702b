// Tells whether a test could notice how long measured code takes. If it cannot,
// fep's slowness is never the cause of its failure.

#ifndef FEP_ENGINE_TIMEKEEPING_H
#define FEP_ENGINE_TIMEKEEPING_H

#include "engine/Survey.h"

namespace fep {

/// False only if all the files that \p T reads are known, and none of its
/// programs can read a clock, wait, set a timer or start a thread.
bool mayKeepTime(const Target &Program, const Test &T,
                 const ReferenceRun &Reference);

} // namespace fep

#endif
