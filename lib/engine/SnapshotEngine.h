// The supervisor of runtime/snapshot: one process judges all of a test's
// mutants.

#ifndef FEP_ENGINE_SNAPSHOTENGINE_H
#define FEP_ENGINE_SNAPSHOTENGINE_H

#include "engine/TestJob.h"

namespace fep {

/// Why the original does not give its result under this engine, if so. If it
/// does, \p Reference gets what it read.
llvm::Expected<std::optional<Fallback>> trySnapshots(Sandbox &Box,
                                                     const Target &Program,
                                                     const Test &T,
                                                     ReferenceRun &Reference);

llvm::Expected<Rulings> judgeBySnapshots(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants);

/// The `fep_shortcut` flags that FEP_SHORTCUTS leaves on.
llvm::Expected<uint32_t> chosenShortcuts();

} // namespace fep

#endif
