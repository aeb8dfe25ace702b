#include "execute/Contained.h"

#include "execute/OutcomeEncoding.h"
#include "execute/Workers.h"

namespace fep {

llvm::Expected<CommandResult> runContained(llvm::ArrayRef<std::string> Command,
                                           const std::string &Directory,
                                           const Containment &Within) {
  Launch How;
  How.Caps =
      Within.Caps.value_or(Limits{.MemoryBytes = 0, .OutputBytes = UINT64_MAX});
  How.IsBuild = true;
  Test Whole;
  Whole.Arguments = Command.drop_front();
  Whole.Command.Executable = Command.front();
  const auto IsInTime = [&](const Running &Now) {
    return Within.Seconds == 0 || Now.WallSeconds < Within.Seconds;
  };

  Outcome Ended;
  if (llvm::Error Problem = runJobs(
          {.WorkFolder = Directory, .Build = &Within}, 1,
          [&](Sandbox &Box, size_t) {
            return encodeOutcome(Box.run(How, Whole, IsInTime));
          },
          [&](size_t, llvm::StringRef Reply) {
            Ended = decodeOutcome(Reply);
            return llvm::Error::success();
          }))
    return Problem;
  return CommandResult{Ended.Status == ExitStatus(), std::move(Ended.Output),
                       Ended.Status.Signal ? -1 : Ended.Status.Code,
                       Ended.Stopped};
}

} // namespace fep
