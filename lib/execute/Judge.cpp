#include "execute/Judge.h"

#include "model/Tap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace fep {

static bool matchesAny(llvm::ArrayRef<std::string> Patterns,
                       llvm::StringRef Output) {
  return llvm::any_of(Patterns, [&](const std::string &Pattern) {
    return llvm::Regex(Pattern).match(Output);
  });
}

static bool breaksTapPlan(const TestCommand &Rules, llvm::StringRef Output) {
  // A single case ends its program early.
  if (Rules.Case != 0 || !llvm::is_contained(Rules.FailPatterns, TapFailure))
    return false;
  size_t Plans = 0;
  size_t Planned = 0;
  size_t Results = 0;
  for (llvm::StringRef Line : llvm::split(Output, '\n')) {
    if (Line.consume_front("1..") && !Line.consumeInteger(10, Planned))
      ++Plans;
    else if ((Line.consume_front("ok") || Line.consume_front("not ok")) &&
             (Line.empty() || !llvm::isAlpha(Line.front())))
      ++Results;
  }
  if (Plans == 0)
    return llvm::is_contained(Rules.FailPatterns, TapWithoutPlan);
  return Plans > 1 || Results != Planned;
}

/// Automake and Meson fail a test for these even if it is expected to fail.
static bool isHardError(const TestCommand &Rules, ExitStatus Status,
                        llvm::StringRef Output) {
  return (Rules.Wanted == Ending::FailureOrCrash && Status.Code == 99) ||
         breaksTapPlan(Rules, Output);
}

bool isSkipped(const TestCommand &Rules, ExitStatus Status,
               llvm::StringRef Output) {
  return Status.Signal == 0 && (Status.Code == Rules.SkipCode ||
                                matchesAny(Rules.SkipPatterns, Output));
}

ExitStatus failureOf(const TestCommand &Rules, ExitStatus Status,
                     llvm::StringRef Output) {
  if (Status.Signal != 0)
    return Rules.Wanted == Ending::FailureOrCrash ? ExitStatus() : Status;
  const bool Succeeds =
      !matchesAny(Rules.FailPatterns, Output) &&
      (Rules.PassPatterns.empty() ? Status.Code == 0
                                  : matchesAny(Rules.PassPatterns, Output));
  const bool Passes = isSkipped(Rules, Status, Output) ||
                      (Succeeds == (Rules.Wanted == Ending::Success) &&
                       !isHardError(Rules, Status, Output));
  return {Passes ? 0 : 1, 0};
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
