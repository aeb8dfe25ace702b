#include "engine/SnapshotEngine.h"

#include "contract/architecture.h"
#include "engine/Obstacle.h"
#include "engine/Shortcuts.h"
#include "engine/SnapshotReport.h"
#include "sandbox/Judge.h"
#include "llvm/Support/Path.h"
#include <bit>
#include <csignal>
#include <fmt/core.h>
#include <fstream>

namespace fep {
namespace {

static_assert(static_cast<int>(Fallback::Unsupported) == FEP_UNSUPPORTED);

Ruling rulingOn(fep_ending Ending, const Test &T,
                const ReferenceRun &Reference) {
  RunFacts Facts;
  switch (Ending.kind) {
  case FEP_NEVER_PARTED:
    return {Verdict::Uninfected};
  case FEP_WROTE_WRONG_BYTE:
    Facts.WrongByte = true;
    break;
  case FEP_OUT_OF_STEPS:
  case FEP_ENDLESS:
    Facts.OutOfBudget = true;
    break;
  case FEP_EXITED:
    Facts.Status.Code = Ending.value;
    break;
  case FEP_SIGNALLED:
    Facts.Status.Signal = Ending.value;
    break;
  default:
    return {Verdict::NotRun, Ending.value <= FEP_UNSUPPORTED
                                 ? static_cast<Fallback>(Ending.value)
                                 : Fallback::Damage};
  }
  Facts.OutputComplete = Ending.has_whole_output;
  if (!T.isFromPool())
    Facts.Status = failureOf(T.Command, Facts.Status);
  return {.Cell = judge(Reference.Run.Status, Facts),
          .IsEndless = Ending.kind == FEP_ENDLESS,
          .IsTimeless = Ending.kind == FEP_SIGNALLED && Ending.value == SIGSEGV,
          .CaseResults = Ending.case_results};
}

struct Answer {
  /// If set, the reason why none of the run's results count.
  std::optional<Fallback> Doubt;
  SnapshotReport Report = {};
  Outcome Run = {};
  /// See `ReferenceRun::RefusedCall`.
  std::string RefusedCall = {};
};

Answer readAnswer(llvm::StringRef Log, size_t Entries, const Test &T,
                  const ReferenceRun &Reference) {
  const Fallback Broken = Entries ? Fallback::Damage : Fallback::Unsupported;
  std::optional<SnapshotReport> Report = takeReport(Log, Entries, Reference);
  if (!Report)
    return {Broken};
  const Ruling Original = rulingOn(Report->original, T, Reference);
  if (Original.Cell == Verdict::NotRun)
    return {.Doubt = Original.Doubt,
            .RefusedCall = describeRefusedCall(
                Original.Doubt, Report->last_call, Log.split('\0').first)};
  if (Original.Cell != Verdict::Survived || !Log.empty())
    return {Broken};
  return {std::nullopt, std::move(*Report)};
}

llvm::Expected<Answer> runWithSnapshots(Sandbox &Box, const Target &Program,
                                        const Test &T,
                                        const ReferenceRun &Reference,
                                        const SessionPlan &Plan) {
  auto Result = runLogged(Box, Program, T, Reference, Plan);
  if (!Result)
    return Result.takeError();
  Answer Found = readAnswer(Result->Log, Plan.Entries.size(), T, Reference);
  printShortcutCounts(Program, T, Found.Report);
  Found.Run = std::move(Result->Run);
  return Found;
}

/// The model writes no real file, so it cannot show that the sandbox keeps the
/// original from writing one. A watched run fails if that is so.
llvm::Error checkRealWrites(Sandbox &Box, const Target &Program, const Test &T,
                            const ReferenceRun &Reference) {
  return runWatched(Box, Program, T,
                    {.Mode = FEP_MUTANT, .StackBytes = Reference.StackBytes},
                    [&](const Running &Now, uint64_t) {
                      return Now.WallSeconds < Program.Caps.TimeoutSeconds;
                    })
      .takeError();
}

bool isScript(const std::string &Executable) {
  char Start[2] = {};
  std::ifstream(Executable).read(Start, sizeof Start);
  return llvm::StringRef(Start, sizeof Start) == "#!" ||
         llvm::is_contained({"sh", "bash", "dash"},
                            llvm::sys::path::filename(Executable));
}

} // namespace

llvm::Expected<std::optional<Fallback>> trySnapshots(Sandbox &Box,
                                                     const Target &Program,
                                                     const Test &T,
                                                     ReferenceRun &Reference) {
  if (T.Command.readsOutput())
    return Fallback::OutputIsRead;
  if (!fep_can_snapshot())
    return Fallback::Unsupported;
  auto Found =
      runWithSnapshots(Box, Program, T, Reference, {.Mode = FEP_SNAPSHOT});
  if (!Found)
    return Found.takeError();
  // A shell makes unusual system calls before it starts a child. The child is
  // the more useful reason to report.
  if ((Found->Doubt == Fallback::SystemCall ||
       Found->Doubt == Fallback::WrittenFile) &&
      isScript(T.isFromPool() ? Program.Executable : T.Command.Executable)) {
    Reference.RefusedCall = "it is a script";
    return Fallback::ThreadOrChild;
  }
  Reference.RefusedCall = std::move(Found->RefusedCall);
  if (Found->Doubt)
    return Found->Doubt;
  Reference.Read = std::move(Found->Run.Read);
  if (Found->Report.has_written_files)
    if (llvm::Error Problem = checkRealWrites(Box, Program, T, Reference))
      return Problem;
  return std::nullopt;
}

llvm::Expected<Rulings> judgeBySnapshots(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Mutants);
  auto Found = runWithSnapshots(On.Box, On.Program, On.Input, On.Reference,
                                On.Variants.plan(FEP_SNAPSHOT, Entries));
  if (!Found)
    return Found.takeError();
  SnapshotReport &Report = Found->Report;
  if (!On.noteExtraCalls(Report.ExtraCalls, Entries))
    Found->Doubt = Fallback::Damage;
  if (Found->Doubt)
    return Rulings{{Mutants.size(), {Verdict::NotRun, *Found->Doubt}}};
  On.noteReads(Found->Run, Mutants);

  // All the variants of a mutant end together.
  std::vector<uint32_t> EntryOf(Mutants.back() + 1);
  for (const auto [Index, Entry] : llvm::enumerate(Entries))
    EntryOf[On.Variants.mutantOf(Entry)] = Index;
  Rulings Result = {std::vector<Ruling>(Mutants.size()), Report.runs,
                    std::move(Report.CaseResults)};
  for (auto [Mutant, Each] : llvm::zip_equal(Mutants, Result.Each)) {
    const fep_ending &Ending = Report.Endings[EntryOf[Mutant]];
    Each = rulingOn(Ending, On.Input, On.Reference);
    Each.IsTimeless |= !Report.has_told_time;
    // Only the sandbox knows which files count as results.
    if (Each.Cell == Verdict::Survived &&
        Ending.changes != Report.original.changes)
      Each = {Verdict::NotRun, Fallback::WrittenFile};
  }
  return Result;
}

} // namespace fep
