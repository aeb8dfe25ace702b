#include "execute/Judge.h"

namespace fep {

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
