// The `exec` engine as `fep` sees it; runtime/exec is the side inside the
// program. One run finds the mutants that part from the original, and then each
// of those gets a process of its own.

#ifndef FEP_ENGINE_EXECENGINE_H
#define FEP_ENGINE_EXECENGINE_H

#include "engine/TestJob.h"

namespace fep {

/// Runs the test with each of \p Mutants that parts from the original. If the
/// wall clock stopped a run, a busy machine could be the cause. The verdict is
/// then `NotRun`, unless `Target::TrustsClock` is set.
llvm::Expected<Rulings> judgeByExecuting(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants);

/// One way to start a test, and the original's outcome when started that way.
struct Road {
  const Test &Command;
  const Outcome &Original;
};

Road quickestRoad(const TestJob &On);

struct MutantRun {
  Ruling Found;
  /// Of its run on the quickest road.
  SessionResult Session;
};

/// Runs the test with one mutant, as `judgeByExecuting` does.
llvm::Expected<MutantRun> executeMutant(const TestJob &On, unsigned Mutant);

/// Runs the original once more. Returns whether it gives its recorded result.
llvm::Expected<bool> repeatsItsResult(const TestJob &On);

/// The target for mutants that have outgrown the snapshot engine. Most ask for
/// gigabytes that they never touch, and to fill those would take seconds. So
/// its heap is not filled, unless the original's result rests on that.
llvm::Expected<Target> targetForHungry(const TestJob &On);

/// Runs the original with the placebos of \p Mutants, which slow it at their
/// sites by more than the mutants would. Returns whether it still gives its
/// recorded result.
llvm::Expected<bool> passesWithPlacebo(const TestJob &On,
                                       llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
