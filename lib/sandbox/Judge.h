// What a verdict is. Every engine and `fep verify` ask here.
//
// The first event wins: a wrong byte, a spent budget, or a crash. The rest of
// the result is compared once the run has ended.

#ifndef FEP_SANDBOX_JUDGE_H
#define FEP_SANDBOX_JUDGE_H

#include "sandbox/Sandbox.h"

namespace fep {

/// How a mutant's run compares with the original's.
struct RunFacts {
  /// It wrote a byte that the original did not, perhaps past the original's
  /// end.
  bool WrongByte = false;
  /// It wrote all of the original's output.
  bool OutputComplete = true;
  bool FilesEqual = true;
  ExitStatus Status;
  /// It ran out of steps or time, so `Status` means nothing.
  bool OutOfBudget = false;
};

/// What a run comes to under \p Rules: zero unless the test failed, and
/// otherwise its signal or the code 1.
ExitStatus failureOf(const TestCommand &Rules, ExitStatus Status);
bool isSkipped(const TestCommand &Rules, ExitStatus Status);

/// One of `Survived`, `Different`, `Crashed` and `TimedOut`.
Verdict judge(const ExitStatus &Original, const RunFacts &Mutant);

/// The same for two whole runs. A mutant that was stopped is out of budget; so
/// is one that stopped itself, which the caller tells by \p OutOfSteps.
Verdict judge(const Outcome &Original, const Outcome &Mutant,
              bool OutOfSteps = false);

/// Has `judge` pass over the files outside the work folder, such as a log, in
/// which \p Again, another run of the original, differs. True if there were
/// any.
bool leaveOutVaryingFiles(Outcome &Original, const Outcome &Again);
/// Those of \p Files that have not been left out of \p Original.
FileChanges steadyFiles(const Outcome &Original, FileChanges Files);

} // namespace fep

#endif
