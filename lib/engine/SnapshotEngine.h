// The `snapshot` engine as `fep` sees it; runtime/snapshot is the side inside
// the program. One process judges all of a job's mutants, by saving and
// restoring its memory where they part.

#ifndef FEP_ENGINE_SNAPSHOTENGINE_H
#define FEP_ENGINE_SNAPSHOTENGINE_H

#include "engine/Shortcuts.h"
#include "engine/TestJob.h"

namespace fep {

/// Runs the original under the snapshot engine, and returns why the engine
/// cannot serve \p T. Returns nothing if it can, and then stores the files that
/// the original read in \p Reference.
llvm::Expected<std::optional<Fallback>> trySnapshots(Sandbox &Box,
                                                     const Target &Program,
                                                     const Test &T,
                                                     ReferenceRun &Reference);

/// Judges \p Mutants in one run of the test. A mutant that this engine is
/// unsure of gets `NotRun`, with the reason.
llvm::Expected<Rulings> judgeBySnapshots(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
