#include "sandbox/Judge.h"

#include <algorithm>

namespace fep {

/// Stands in place of a digest, and marks a file that is not compared. On a
/// folder, it marks all that the folder holds.
constexpr uint64_t Varies = ~uint64_t{0};

FileChanges steadyFiles(const Outcome &Original, FileChanges Files) {
  for (const auto &[Name, Digest] : Original.Files)
    if (Digest == Varies)
      std::erase_if(Files, [&](const auto &Entry) {
        return Name.ends_with('/') ? Entry.first.starts_with(Name)
                                   : Entry.first == Name;
      });
  return Files;
}

static FileChanges differences(const Outcome &Original, const Outcome &Other) {
  FileChanges Differing;
  std::ranges::set_symmetric_difference(
      Original.Files, Other.Files, std::inserter(Differing, Differing.end()));
  return steadyFiles(Original, std::move(Differing));
}

bool leaveOutVaryingFiles(Outcome &Original, const Outcome &Again) {
  bool HasAny = false;
  for (const auto &[Path, Digest] : differences(Original, Again)) {
    if (!Path.starts_with("../"))
      continue;
    // A file that only one run wrote may have another name each time.
    const bool IsOfBoth =
        Original.Files.contains(Path) && Again.Files.contains(Path);
    Original.Files[IsOfBoth ? Path : Path.substr(0, Path.rfind('/') + 1)] =
        Varies;
    HasAny = true;
  }
  return HasAny;
}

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
      {.WrongByte = !Original.Output.view().starts_with(Mutant.Output.view()),
       .OutputComplete = Mutant.Output.size() >= Original.Output.size(),
       .FilesEqual = differences(Original, Mutant).empty(),
       .Status = Mutant.Status,
       .OutOfBudget = Mutant.Stopped || OutOfSteps});
}

} // namespace fep
