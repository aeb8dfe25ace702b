#include "execute/Judge.h"

namespace fep {

bool isSkipped(const TestCommand &Rules, ExitStatus Status) {
  return Status.Signal == 0 && Status.Code == Rules.SkipCode;
}

ExitStatus failureOf(const TestCommand &Rules, ExitStatus Status) {
  if (Status.Signal != 0)
    return Rules.Wanted == Ending::FailureOrCrash ? ExitStatus() : Status;
  // Automake and Meson fail a test for this even if it is expected to fail.
  const bool IsHardError =
      Rules.Wanted == Ending::FailureOrCrash && Status.Code == 99;
  const bool IsAsWanted =
      (Status.Code == 0) == (Rules.Wanted == Ending::Success);
  return {isSkipped(Rules, Status) || (IsAsWanted && !IsHardError) ? 0 : 1, 0};
}

Verdict judge(const ExitStatus &Original, const RunFacts &Mutant) {
  if (Mutant.WrongByte)
    return Verdict::Different;
  if (Mutant.OutOfBudget)
    return Verdict::TimedOut;
  if (Mutant.Status.Signal != 0 && Mutant.Status.Signal != Original.Signal)
    return Verdict::Crashed;
  if (!Mutant.OutputComplete || Mutant.Status != Original || !Mutant.FilesEqual)
    return Verdict::Different;
  return Verdict::Survived;
}

Verdict judge(const Outcome &Original, const Outcome &Mutant, bool OutOfSteps) {
  return judge(
      Original.Status,
      {.WrongByte = !Original.Output.starts_with(Mutant.Output),
       .OutputComplete = Mutant.Output.size() >= Original.Output.size(),
       .FilesEqual = Mutant.Files == Original.Files,
       .Status = Mutant.Status,
       .OutOfBudget = Mutant.Stopped || OutOfSteps});
}

} // namespace fep
