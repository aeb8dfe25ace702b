#include "engine/ExecEngine.h"

#include "sandbox/Judge.h"
#include "support/Packing.h"
#include "llvm/Support/xxhash.h"
#include <cmath>
#include <csignal>

namespace fep {

Road quickestRoad(const TestJob &On) {
  const std::optional<Screen> &Direct = On.Reference.Screened;
  return Direct ? Road{Direct->Direct, Direct->Run}
                : Road{On.Input, On.Reference.Run};
}

namespace {

/// Runs a mutant, and notes which files it read. If watching the reads may have
/// changed the result, runs it again unwatched. If the reads then stay unknown,
/// the mutant's cell cannot be reused.
llvm::Expected<SessionResult>
runNotingReads(const TestJob &On, const Test &Command, const SessionPlan &Plan,
               unsigned Mutant, StepWatcher MayGoOn) {
  const auto RanOutOfTime = [](const SessionResult &Result) {
    return Result.Run.Stopped && !Result.OutOfSteps;
  };
  std::optional<Reads> Read;
  if (On.Reference.Read && !On.Program.OnlyRepeats) {
    auto Watched = runWatched(On.Box, On.Program, Command, Plan, MayGoOn);
    if (!Watched)
      return Watched;
    // Watching takes time. The clock must not kill a run for that.
    constexpr double MostCallsPerSecond = 100;
    const bool WasSlowed = static_cast<double>(Watched->Run.HeldCalls) >
                           MostCallsPerSecond * Watched->Run.WallSeconds;
    if (Watched->Run.Read &&
        !(On.Program.TrustsClock && RanOutOfTime(*Watched) && WasSlowed)) {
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

/// Whether a mutant's run may go on. A step through a mutated site is slow, so
/// each step earns the run more time. Sleeping earns none.
bool isInTime(const TestJob &On, const Running &Now, uint64_t Steps) {
  constexpr double SecondsPerStep = 2e-6;
  const double Earned = SecondsPerStep * static_cast<double>(Steps);
  const std::optional<double> Limit = On.Reference.TimeoutSeconds;
  return Now.WallSeconds <
             On.Reference.patience() + On.Program.ExtraPatience + Earned &&
         (!Limit ||
          Now.WallSeconds < *Limit + std::min(Earned, Now.CpuSeconds));
}

llvm::Expected<MutantRun> runMutant(const TestJob &On, Road Taken,
                                    unsigned Mutant) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Mutant);
  SessionPlan Plan = On.Variants.plan(FEP_MUTANT, Entries);
  Plan.Budget = On.Program.Caps.stepBudget(On.Reference.Steps);
  Plan.StackBytes = On.Reference.StackBytes;
  Plan.Cases = On.Reference.CaseKeys;
  Plan.StopsAtFailure =
      mayStopAtFailure(On.Program, Taken.Command, On.Reference);
  Plan.Output = Taken.Original.Output.view();

  bool IsDeadlocked = false;
  auto Result = runNotingReads(
      On, Taken.Command, Plan, Mutant, [&](const Running &Now, uint64_t Steps) {
        IsDeadlocked = Now.IsDeadlocked;
        return !IsDeadlocked && isInTime(On, Now, Steps);
      });
  if (!Result)
    return Result.takeError();
  for (const uint16_t Track : Result->Tracks)
    if (!llvm::binary_search(On.Reference.Tracks, Track))
      On.noteExtraCall(Mutant, Track);

  Ruling Found = {.Cell =
                      judge(Taken.Original, Result->Run, Result->OutOfSteps),
                  .IsEndless = IsDeadlocked,
                  .IsTimeless = Result->Run.Status.Signal == SIGSEGV};
  // Only the runner can tell whether different output is a failure. So a run
  // that was stopped has timed out, whatever it printed.
  if (Taken.Command.Command.readsOutput() &&
      (Result->Run.Stopped || Result->OutOfSteps))
    Found.Cell = Verdict::TimedOut;
  Found.IsStalled =
      Found.Cell == Verdict::TimedOut && !Result->OutOfSteps && !IsDeadlocked;
  if (Found.IsStalled && !On.Program.TrustsClock)
    Found.Cell = Verdict::NotRun;
  return MutantRun{Found, std::move(*Result)};
}

/// The runner's verdict on a mutant whose direct run ended as \p Seen, unlike
/// the original's. The runner is asked once for each distinct ending.
llvm::Expected<Verdict> askRunner(const TestJob &On, const Screen &Direct,
                                  unsigned Mutant, const Outcome &Seen) {
  const bool StatusDecides =
      Seen.Status != ExitStatus() && !Direct.OutputMayExcuse;
  const uint64_t Ending =
      llvm::xxh3_64bits(pack(Seen.Status.Code, Seen.Status.Signal,
                             StatusDecides ? SpillableBytes() : Seen.Output));
  if (const auto Known = Direct.Answers.find(Ending);
      Known != Direct.Answers.end())
    return Known->second;
  llvm::Expected<MutantRun> Asked =
      runMutant(On, {On.Input, On.Reference.Run}, Mutant);
  if (!Asked)
    return Asked.takeError();
  Verdict Cell = Asked->Found.Cell;
  if (Cell == Verdict::Different && Seen.Status.Signal != 0)
    Cell = Verdict::Crashed;
  if (Cell != Verdict::NotRun && Cell != Verdict::TimedOut)
    Direct.Answers[Ending] = Cell;
  return Cell;
}

struct Infections {
  /// A bit for each of the program's mutants, set if it may part from the
  /// original.
  llvm::BitVector Parts;
  /// The run that looked for them gave the original's result.
  bool IsTrusted = false;
  /// See `SessionResult`. No mutant can be switched on in an unknown unit.
  bool MetUnknownUnit = false;
};

llvm::Expected<Infections> findInfections(const TestJob &On,
                                          llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Mutants);
  const Road Taken = quickestRoad(On);
  StallTimer Timer(On.Reference.patience());
  SessionPlan Plan = On.Variants.plan(FEP_INFECT, Entries);
  Plan.Budget = On.Program.Caps.stepBudget(On.Reference.Steps);
  Plan.StackBytes = On.Reference.StackBytes;
  auto Result = runSession(On.Box, On.Program, Taken.Command, Plan,
                           [&](const Running &Now, uint64_t Steps) {
                             return !Timer.hasStalled(Now, Steps);
                           });
  if (!Result)
    return Result.takeError();

  // If looking for infections changed the run, any mutant that is reached may
  // part.
  Infections Found = {On.Variants.reached(On.Reference),
                      judge(Taken.Original, Result->Run, Result->OutOfSteps) ==
                          Verdict::Survived,
                      Result->MetUnknownUnit};
  if (Found.IsTrusted)
    Found.Parts.reset();
  for (const auto [Entry, Marked] : llvm::zip_equal(Entries, Result->Entries))
    if (Marked & FEP_VARIANT_PARTED)
      Found.Parts.set(On.Variants.mutantOf(Entry));
  return Found;
}

/// Runs the original again, and returns whether it gives its recorded result. A
/// file may differ only now, as a log with whole seconds does. \p Amended then
/// gets a reference run that leaves such files out.
llvm::Expected<bool> repeats(const TestJob &On,
                             std::optional<ReferenceRun> &Amended) {
  auto Result = runSession(
      On.Box, On.Program, On.Input,
      {.Mode = FEP_MUTANT, .StackBytes = On.Reference.StackBytes},
      [&](const Running &Now, uint64_t) {
        return Now.WallSeconds < std::max(On.Program.Caps.TimeoutSeconds,
                                          On.Reference.patience());
      });
  if (!Result)
    return Result.takeError();
  Outcome Original = On.Reference.Run;
  if (leaveOutVaryingFiles(Original, Result->Run))
    Amended.emplace(On.Reference).Run = Original;
  return judge(Original, Result->Run) == Verdict::Survived;
}

} // namespace

llvm::Expected<MutantRun> executeMutant(const TestJob &On, unsigned Mutant) {
  llvm::Expected<MutantRun> Run = runMutant(On, quickestRoad(On), Mutant);
  const std::optional<Screen> &Direct = On.Reference.Screened;
  if (Run && Direct && isKill(Run->Found.Cell) &&
      Run->Found.Cell != Verdict::TimedOut)
    if (llvm::Error Problem = askRunner(On, *Direct, Mutant, Run->Session.Run)
                                  .moveInto(Run->Found.Cell))
      return Problem;
  return Run;
}

llvm::Expected<bool> repeatsItsResult(const TestJob &On) {
  std::optional<ReferenceRun> Unused;
  return repeats(On, Unused);
}

llvm::Expected<Target> targetForHungry(const TestJob &On) {
  Target Unfilled = On.Program;
  if (!std::exchange(Unfilled.FillsHeap, false))
    return Unfilled;
  llvm::Expected<bool> IsAlike = repeatsItsResult(On.with(Unfilled));
  if (!IsAlike)
    return IsAlike.takeError();
  return *IsAlike ? Unfilled : On.Program;
}

llvm::Expected<bool> passesWithPlacebo(const TestJob &On,
                                       llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Mutants);
  SessionPlan Plan = On.Variants.plan(FEP_MUTANT, Entries);
  Plan.IsPlacebo = true;
  Plan.Budget = On.Program.Caps.stepBudget(On.Reference.Steps);
  Plan.StackBytes = On.Reference.StackBytes;
  // This run is slowed at the sites of many mutants. So while it takes steps,
  // only the test's own time limit may stop it.

  StallTimer Timer(On.Reference.patience());
  auto Result = runSession(On.Box, On.Program, On.Input, Plan,
                           [&](const Running &Now, uint64_t Steps) {
                             return !Timer.hasStalled(Now, Steps) &&
                                    (!On.Reference.TimeoutSeconds ||
                                     isInTime(On, Now, Steps));
                           });
  if (!Result)
    return Result.takeError();
  return judge(On.Reference.Run, Result->Run, Result->OutOfSteps) ==
         Verdict::Survived;
}

llvm::Expected<Rulings> judgeByExecuting(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants) {
  llvm::Expected<Infections> Infected = findInfections(On, Mutants);
  if (!Infected)
    return Infected.takeError();
  Rulings Result = {{Mutants.size(), {Verdict::Uninfected}}};
  // If the search for infections gave another result, either the search changed
  // the run, or the test fails now and then. Repeats tell which.
  constexpr int Repeats = 5;
  bool IsSteady = !Infected->MetUnknownUnit;
  std::optional<ReferenceRun> Amended;
  for (int Run = 0;
       IsSteady && !Infected->IsTrusted && !Amended && Run < Repeats; ++Run)
    if (llvm::Error Problem = repeats(On, Amended).moveInto(IsSteady))
      return Problem;

  for (auto [Mutant, Found] : llvm::zip_equal(Mutants, Result.Each)) {
    if (!IsSteady || Amended || !Infected->Parts[Mutant])
      continue;
    llvm::Expected<MutantRun> Run = executeMutant(On, Mutant);
    if (!Run)
      return Run.takeError();
    Found = Run->Found;
    Found.CaseResults = Result.Runs++;
    Result.CaseResults.push_back(std::move(Run->Session.CaseResults));
  }
  // A pool's test that prints the time may by now differ from its recorded
  // result with no mutant. Its kills would then be false.
  if (IsSteady && On.Input.isFromPool() &&
      llvm::any_of(Result.Each, [](const Ruling &Each) {
        return Each.Cell == Verdict::Different;
      }))
    if (llvm::Error Problem = repeats(On, Amended).moveInto(IsSteady))
      return Problem;
  if (IsSteady && Amended)
    return judgeByExecuting(
        {On.Box, On.Program, On.Variants, On.Input, *Amended, On.Dependencies},
        Mutants);
  Result.OriginalVaries = !IsSteady;
  return Result;
}

} // namespace fep
