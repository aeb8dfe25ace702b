#include "engine/ExecEngine.h"

#include "execute/Judge.h"
#include "support/Packing.h"
#include "llvm/Support/xxhash.h"
#include <cmath>
#include <csignal>

namespace fep {

namespace {

/// A command of a test, and how the original ends under it.
struct Road {
  const Test &Command;
  const Outcome &Original;
};

Road quickestRoad(const Trial &On) {
  const std::optional<Screen> &Direct = On.Base.Screened;
  return Direct ? Road{Direct->Direct, Direct->Run}
                : Road{On.Input, On.Base.Run};
}

struct MutantRun {
  Ruling Found;
  SessionResult Session;
};

/// The result is one that watching has not changed. Where only a run that is
/// not watched gives such a result, the mutant's cell cannot be reused.
llvm::Expected<SessionResult>
runNotingReads(const Trial &On, const Test &Command, const SessionPlan &Plan,
               unsigned Mutant, StepWatcher MayGoOn) {
  const auto RanOutOfTime = [](const SessionResult &Result) {
    return Result.Run.Stopped && !Result.OutOfSteps;
  };
  std::optional<Reads> Read;
  if (On.Base.Read) {
    auto Watched = runWatched(On.Box, On.Program, Command, Plan, MayGoOn);
    if (!Watched)
      return Watched;
    // Watching takes time, so the clock must not decide on this run.
    if (Watched->Run.Read &&
        !(On.Program.TrustsClock && RanOutOfTime(*Watched))) {
      On.noteReads(Watched->Run, Mutant);
      return Watched;
    }
    Read = std::move(Watched->Run.Read);
  }
  auto Plain = runSession(On.Box, On.Program, Command, Plan, MayGoOn);
  if (!Plain)
    return Plain;
  if (RanOutOfTime(*Plain))
    Plain->Run.Read = std::move(Read);
  On.noteReads(Plain->Run, Mutant);
  return Plain;
}

/// A step through a mutated site is slow, so steps earn time. Sleeps do not.
bool isInTime(const Trial &On, const Running &Now, uint64_t Steps) {
  constexpr double SecondsPerStep = 2e-6;
  const double Earned = SecondsPerStep * static_cast<double>(Steps);
  const std::optional<double> Limit = On.Base.TimeoutSeconds;
  return Now.WallSeconds <
             On.Base.patience() + On.Program.ExtraPatience + Earned &&
         (!Limit ||
          Now.WallSeconds < *Limit + std::min(Earned, Now.CpuSeconds));
}

llvm::Expected<MutantRun> runMutant(const Trial &On, Road Taken,
                                    unsigned Mutant) {
  const std::vector<uint32_t> Entries = On.Rows.entriesOf(Mutant);
  SessionPlan Plan = On.Rows.plan(FEP_MUTANT, Entries);
  Plan.Budget = On.Program.Caps.stepBudget(On.Base.Steps);
  Plan.StackBytes = On.Base.StackBytes;
  Plan.Cases = On.Base.CaseKeys;
  Plan.Output = &Taken.Original.Output;

  bool IsDeadlocked = false;
  auto Result = runNotingReads(
      On, Taken.Command, Plan, Mutant, [&](const Running &Now, uint64_t Steps) {
        IsDeadlocked = Now.IsDeadlocked;
        return !IsDeadlocked && isInTime(On, Now, Steps);
      });
  if (!Result)
    return Result.takeError();
  for (const uint16_t Track : Result->Tracks)
    if (!llvm::binary_search(On.Base.Tracks, Track))
      On.noteStray(Mutant, Track);

  Ruling Found = {.Cell =
                      judge(Taken.Original, Result->Run, Result->OutOfSteps),
                  .IsEndless = IsDeadlocked,
                  .IsBadAccess = Result->Run.Status.Signal == SIGSEGV};
  // Only a runner can tell whether other output is a failure.
  if (Taken.Command.Command.readsOutput() &&
      (Result->Run.Stopped || Result->OutOfSteps))
    Found.Cell = Verdict::TimedOut;
  if (Found.Cell == Verdict::TimedOut && !Result->OutOfSteps && !IsDeadlocked &&
      !On.Program.TrustsClock)
    Found.Cell = Verdict::NotRun;
  return MutantRun{Found, std::move(*Result)};
}

/// What the runner makes of a mutant that ended otherwise than the original.
llvm::Expected<Verdict> askRunner(const Trial &On, const Screen &Direct,
                                  unsigned Mutant, const Outcome &Seen) {
  const bool StatusDecides =
      Seen.Status != ExitStatus() && !Direct.OutputMayExcuse;
  const uint64_t Ending = llvm::xxh3_64bits(pack(
      Seen.Status.Code, Seen.Status.Signal, StatusDecides ? "" : Seen.Output));
  if (const auto Known = Direct.Answers.find(Ending);
      Known != Direct.Answers.end())
    return Known->second;
  llvm::Expected<MutantRun> Asked =
      runMutant(On, {On.Input, On.Base.Run}, Mutant);
  if (!Asked)
    return Asked.takeError();
  Verdict Cell = Asked->Found.Cell;
  if (Cell == Verdict::Different && Seen.Status.Signal != 0)
    Cell = Verdict::Crashed;
  if (Cell != Verdict::NotRun && Cell != Verdict::TimedOut)
    Direct.Answers[Ending] = Cell;
  return Cell;
}

llvm::Expected<MutantRun> judgeAlone(const Trial &On, unsigned Mutant) {
  llvm::Expected<MutantRun> Run = runMutant(On, quickestRoad(On), Mutant);
  const std::optional<Screen> &Direct = On.Base.Screened;
  if (Run && Direct && isKill(Run->Found.Cell) &&
      Run->Found.Cell != Verdict::TimedOut)
    if (llvm::Error Problem = askRunner(On, *Direct, Mutant, Run->Session.Run)
                                  .moveInto(Run->Found.Cell))
      return Problem;
  return Run;
}

struct Infections {
  /// For each of the program's mutants.
  llvm::BitVector Parts;
  /// The run that looked for them gave the original's result.
  bool IsTrusted = false;
  /// See `SessionResult`. No mutant can be switched on in such code.
  bool MetStranger = false;
};

llvm::Expected<Infections> findInfections(const Trial &On,
                                          llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Rows.entriesOf(Mutants);
  const Road Taken = quickestRoad(On);
  StallTimer Timer(On.Base.patience());
  SessionPlan Plan = On.Rows.plan(FEP_INFECT, Entries);
  Plan.Budget = On.Program.Caps.stepBudget(On.Base.Steps);
  Plan.StackBytes = On.Base.StackBytes;
  auto Result = runSession(On.Box, On.Program, Taken.Command, Plan,
                           [&](const Running &Now, uint64_t Steps) {
                             return !Timer.hasStalled(Now, Steps);
                           });
  if (!Result)
    return Result.takeError();

  // If looking changed the run, what was seen does not count.
  Infections Found = {On.Rows.reached(On.Base),
                      judge(Taken.Original, Result->Run, Result->OutOfSteps) ==
                          Verdict::Survived,
                      Result->MetStranger};
  if (Found.IsTrusted)
    Found.Parts.reset();
  for (const auto [Entry, Marked] : llvm::zip_equal(Entries, Result->Entries))
    if (Marked & FEP_ROW_PARTED)
      Found.Parts.set(On.Rows.mutantOf(Entry));
  return Found;
}

/// Runs the original again. If files have come to vary, as a log of whole
/// seconds does, \p Amended gets a baseline that leaves them out.
llvm::Expected<bool> repeats(const Trial &On,
                             std::optional<Baseline> &Amended) {
  auto Result = runSession(
      On.Box, On.Program, On.Input,
      {.Mode = FEP_MUTANT, .StackBytes = On.Base.StackBytes},
      [&](const Running &Now, uint64_t) {
        return Now.WallSeconds <
               std::max(On.Program.Caps.TimeoutSeconds, On.Base.patience());
      });
  if (!Result)
    return Result.takeError();
  Outcome Original = On.Base.Run;
  if (leaveOutVaryingFiles(Original, Result->Run))
    Amended.emplace(On.Base).Run = Original;
  return judge(Original, Result->Run) == Verdict::Survived;
}

} // namespace

llvm::Expected<bool> repeatsItsResult(const Trial &On) {
  std::optional<Baseline> Unused;
  return repeats(On, Unused);
}

llvm::Expected<bool> passesWithPlacebo(const Trial &On,
                                       llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Rows.entriesOf(Mutants);
  SessionPlan Plan = On.Rows.plan(FEP_MUTANT, Entries);
  Plan.IsPlacebo = true;
  Plan.Budget = On.Program.Caps.stepBudget(On.Base.Steps);
  Plan.StackBytes = On.Base.StackBytes;
  // It has the sites of many mutants, so only the test's own limits count.

  StallTimer Timer(On.Base.patience());
  auto Result =
      runSession(On.Box, On.Program, On.Input, Plan,
                 [&](const Running &Now, uint64_t Steps) {
                   return !Timer.hasStalled(Now, Steps) &&
                          (!On.Base.TimeoutSeconds || isInTime(On, Now, Steps));
                 });
  if (!Result)
    return Result.takeError();
  return judge(On.Base.Run, Result->Run, Result->OutOfSteps) ==
         Verdict::Survived;
}

llvm::Expected<Rulings> judgeByExecuting(const Trial &On,
                                         llvm::ArrayRef<unsigned> Mutants) {
  llvm::Expected<Infections> Infected = findInfections(On, Mutants);
  if (!Infected)
    return Infected.takeError();
  Rulings Result = {{Mutants.size(), {Verdict::Uninfected}}};
  // Either looking has changed the run, or the test fails now and then.
  constexpr int Repeats = 5;
  bool IsSteady = !Infected->MetStranger;
  std::optional<Baseline> Amended;
  for (int Run = 0;
       IsSteady && !Infected->IsTrusted && !Amended && Run < Repeats; ++Run)
    if (llvm::Error Problem = repeats(On, Amended).moveInto(IsSteady))
      return Problem;

  for (auto [Mutant, Found] : llvm::zip_equal(Mutants, Result.Each)) {
    if (!IsSteady || Amended || !Infected->Parts[Mutant])
      continue;
    llvm::Expected<MutantRun> Run = judgeAlone(On, Mutant);
    if (!Run)
      return Run.takeError();
    Found = Run->Found;
    Found.CaseResults = Result.Runs++;
    Result.CaseResults.push_back(std::move(Run->Session.CaseResults));
  }
  // A pool's test that prints the time has come to differ from its own result.
  if (IsSteady && On.Input.isFromPool() &&
      llvm::any_of(Result.Each, [](const Ruling &Each) {
        return Each.Cell == Verdict::Different;
      }))
    if (llvm::Error Problem = repeats(On, Amended).moveInto(IsSteady))
      return Problem;
  if (IsSteady && Amended)
    return judgeByExecuting(
        {On.Box, On.Program, On.Rows, On.Input, *Amended, On.Left}, Mutants);
  Result.OriginalVaries = !IsSteady;
  return Result;
}

} // namespace fep
