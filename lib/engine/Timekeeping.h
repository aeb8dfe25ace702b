// Tells whether a test could notice how long measured code takes. If it cannot,
// fep's slowness is never the cause of its failure.

#ifndef FEP_ENGINE_TIMEKEEPING_H
#define FEP_ENGINE_TIMEKEEPING_H

#include "engine/Survey.h"

namespace fep {

/// The programs of a test that a question is about. The snapshot engine knows
/// for itself what a measured one does with time.
enum class Timekeepers : uint8_t { All, Unmeasured };

/// False only if all the files that \p T reads are known, and none of its
/// programs can read a clock, wait, set a timer or start a thread.
bool mayKeepTime(const Target &Program, const Test &T,
                 const ReferenceRun &Reference,
                 Timekeepers Among = Timekeepers::All);

} // namespace fep

#endif
