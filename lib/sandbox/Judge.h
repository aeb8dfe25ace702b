// The rule that gives a mutant's run its verdict. Every engine uses it, and so
// does `fep verify` on pools.
//
// The first of these events decides: a wrong byte of output, a spent budget, or
// a crash. If there is none, the rest of the result is compared once the run
// has ended.

#ifndef FEP_SANDBOX_JUDGE_H
#define FEP_SANDBOX_JUDGE_H

#include "sandbox/Sandbox.h"

namespace fep {

/// How a mutant's run compares with the original's.
struct RunFacts {
  /// The mutant wrote a byte that the original did not, perhaps past the end of
  /// the original's output.
  bool WrongByte = false;
  /// The mutant wrote all of the original's output.
  bool OutputComplete = true;
  bool FilesEqual = true;
  ExitStatus Status;
  /// The mutant ran out of steps or time, so `Status` means nothing.
  bool OutOfBudget = false;
};

/// Reduces the \p Status of a project's test to pass or fail, under its
/// \p Rules. The result is zero if the test passed or was skipped. Otherwise it
/// is the signal that ended the test, or else the code 1.
ExitStatus failureOf(const TestCommand &Rules, ExitStatus Status);
bool isSkipped(const TestCommand &Rules, ExitStatus Status);

/// One of `Survived`, `Different`, `Crashed` and `TimedOut`.
Verdict judge(const ExitStatus &Original, const RunFacts &Mutant);

/// Judges the run \p Mutant against the run \p Original. A mutant that was
/// stopped is out of budget. So is a mutant that stopped itself for lack of
/// steps, which the caller tells by \p OutOfSteps.
Verdict judge(const Outcome &Original, const Outcome &Mutant,
              bool OutOfSteps = false);

/// Finds the files outside the work folder, such as a log, that differ between
/// \p Original and \p Again, another run of the original. It marks them in
/// \p Original, so that `judge` ignores them. Returns true if there were any.
bool leaveOutVaryingFiles(Outcome &Original, const Outcome &Again);
/// \p Files, without the files that `leaveOutVaryingFiles` has marked in
/// \p Original.
FileChanges steadyFiles(const Outcome &Original, FileChanges Files);

} // namespace fep

#endif
