#include "engine/Refusal.h"

#include "sandbox/Judge.h"
#include "sandbox/View.h"
#include <unistd.h>

namespace fep {
namespace {

struct Recording {
  Outcome Run;
  /// A digest for each file of probes.
  FileChanges Probes;
};

llvm::Expected<Recording> recordOnce(Sandbox &Box, const Target &Program,
                                     const Test &T, const SessionPlan &Plan) {
  auto Result =
      runSession(Box, Program, T, Plan, [&](const Running &Now, uint64_t) {
        return Now.WallSeconds < Program.Caps.TimeoutSeconds;
      });
  if (!Result)
    return Result.takeError();
  Recording Made = {std::move(Result->Run), {}};
  for (const std::string &Name : listFolder(Box.exchangeFolder())) {
    const std::string Path = Box.exchangeFolder() + "/" + Name;
    if (Name.ends_with(FEP_PROBES_SUFFIX) || Name.ends_with(FEP_SLOTS_SUFFIX))
      Made.Probes[Name] = digestOfEntry(Path);
    else if (Name != FEP_CASES_FILE)
      continue;
    ::unlink(Path.c_str());
  }
  return Made;
}

} // namespace

llvm::Error checkRefusal(Sandbox &Box, const Target &Program, const Test &T,
                         uint64_t StackBytes, const Hindrance &Found) {
  Recording Refused, Granted, RefusedAgain;
  for (Recording *Each : {&Refused, &Granted, &RefusedAgain}) {
    SessionPlan Plan = {.Mode = FEP_RECORD, .StackBytes = StackBytes};
    Plan.WatchesReads = Each == &Granted;
    if (llvm::Error Problem = recordOnce(Box, Program, T, Plan).moveInto(*Each))
      return Problem;
  }
  // A difference counts only if the two refused runs agree with each other.
  leaveOutVaryingFiles(Refused.Run, RefusedAgain.Run);
  const auto EndsAlike = [&](const Recording &Other) {
    return judge(Refused.Run, Other.Run) == Verdict::Survived;
  };
  const bool Matters = (EndsAlike(RefusedAgain) && !EndsAlike(Granted)) ||
                       (Refused.Probes == RefusedAgain.Probes &&
                        Refused.Probes != Granted.Probes);
  return Matters ? Found.toError(T) : llvm::Error::success();
}

} // namespace fep
