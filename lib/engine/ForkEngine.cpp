#include "engine/ForkEngine.h"

#include "engine/SplitLog.h"
#include "support/Files.h"
#include <csignal>
#include <unistd.h>

namespace fep {

/// Ends the group that is running, which sends its mutants to the exec engine.
/// Returns false if the original itself is stuck.
static bool endRunningGroup(const std::string &LogPath) {
  const std::optional<std::string> Bytes =
      llvm::expectedToOptional(readFile(LogPath));
  const int Process = Bytes ? readSplitLog(*Bytes).RunningGroup : 0;
  // A mutant could have overwritten the process id in the log. So signal only a
  // process in the worker's own Unix session, which all its runs share.
  return Process > 0 && Process != ::getpid() &&
         ::getsid(Process) == ::getsid(0) && ::kill(Process, SIGKILL) == 0;
}

namespace {
struct SplitRun {
  Outcome Run;
  SplitLog Log;
};
} // namespace

/// Runs the test under the fork engine. Returns nothing unless the log is whole
/// and the original gave its recorded result.
static llvm::Expected<std::optional<SplitRun>>
runSplitting(Sandbox &Box, const Target &Program, const Test &T,
             const ReferenceRun &Reference, const SessionPlan &Plan) {
  auto Result = runLogged(Box, Program, T, Reference, Plan, endRunningGroup);
  if (!Result)
    return Result.takeError();
  SplitLog Log = readSplitLog(Result->Log);
  if (!Log.IsWhole || Result->Run.Status.Signal == SIGSYS ||
      judge(Reference.Run, Result->Run) != Verdict::Survived)
    return std::nullopt;
  return SplitRun{std::move(Result->Run), std::move(Log)};
}

llvm::Expected<bool> canSplit(Sandbox &Box, const Target &Program,
                              const Test &T, ReferenceRun &Reference) {
  if (T.Command.readsOutput())
    return false;
  std::optional<SplitRun> Split;
  if (llvm::Error Problem =
          runSplitting(Box, Program, T, Reference, {.Mode = FEP_SPLIT})
              .moveInto(Split))
    return Problem;
  if (Split)
    Reference.Read = std::move(Split->Run.Read);
  return Split.has_value();
}

llvm::Expected<Rulings> judgeByForking(const TestJob &On,
                                       llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Mutants);
  std::optional<SplitRun> Split;
  if (llvm::Error Problem =
          runSplitting(On.Box, On.Program, On.Input, On.Reference,
                       On.Variants.plan(FEP_SPLIT, Entries))
              .moveInto(Split))
    return Problem;
  const Rulings Unsure = {std::vector<Ruling>(Mutants.size())};
  if (!Split || !On.noteExtraCalls(Split->Log.ExtraCalls, Entries))
    return Unsure;
  On.noteReads(Split->Run, Mutants);

  Rulings Found = {{Mutants.size(), {Verdict::Uninfected}},
                   Split->Log.Groups.size()};
  for (SplitLog::Group &Group : Split->Log.Groups) {
    const bool IsBadAccess =
        Group.Facts && Group.Facts->Status.Signal == SIGSEGV;
    if (Group.Facts && !On.Input.isFromPool())
      Group.Facts->Status = failureOf(On.Input.Command, Group.Facts->Status);
    const Ruling Result = {
        .Cell = Group.Facts ? judge(On.Reference.Run.Status, *Group.Facts)
                            : Verdict::NotRun,
        .IsTimeless = IsBadAccess,
        .CaseResults = static_cast<uint32_t>(Found.CaseResults.size())};
    Found.CaseResults.push_back(std::move(Group.CaseResults));
    for (const uint32_t Variant : Group.Variants) {
      const std::optional<unsigned> Mutant =
          On.Variants.mutantAmong(Entries, Variant);
      if (!Mutant)
        return Unsure;
      Ruling &Own =
          Found.Each[llvm::lower_bound(Mutants, *Mutant) - Mutants.begin()];
      if (Own.Cell == Verdict::Uninfected)
        Own = Result;
    }
  }
  return Found;
}

} // namespace fep
