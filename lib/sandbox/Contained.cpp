#include "sandbox/Contained.h"

#include "sandbox/View.h"
#include "sandbox/Workers.h"

namespace fep {

llvm::Expected<ContainedResult>
runContained(llvm::ArrayRef<std::string> Command, const std::string &Directory,
             const Containment &Within) {
  Launch How;
  How.Caps =
      Within.Caps.value_or(Limits{.MemoryBytes = 0, .OutputBytes = UINT64_MAX});
  How.IsBuild = true;
  Test Whole;
  Whole.Arguments = Command.drop_front();
  Whole.Command.Executable = Command.front();
  const auto IsInTime = [&](const Running &Now) {
    return (Within.Seconds == 0 || Now.WallSeconds < Within.Seconds) &&
           (!Within.MayGoOn || Within.MayGoOn());
  };

  Outcome Ended;
  if (llvm::Error Problem = collectOutcomes(
          {.WorkFolder = Directory, .Build = &Within}, 1,
          [&](Sandbox &Box, size_t) { return Box.run(How, Whole, IsInTime); },
          [&](size_t, Outcome Run) { Ended = std::move(Run); }))
    return Problem;
  std::set<std::string> Lost;
  for (const auto &[Path, Digest] : Ended.Files)
    // Python does without its cache of compiled modules.
    if (!llvm::StringRef(Path).contains("/__pycache__") &&
        (Within.MayDownload || isOfProgram(Digest)))
      Lost.insert(Path);
  return ContainedResult{{Ended.Status == ExitStatus() && !Ended.Stopped,
                          Ended.Output.view().str(),
                          Ended.Status.Signal ? -1 : Ended.Status.Code,
                          Ended.Stopped},
                         std::move(Lost),
                         Ended.Errors,
                         Ended.Hindered};
}

} // namespace fep
