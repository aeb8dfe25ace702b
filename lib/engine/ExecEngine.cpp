#include "engine/ExecEngine.h"

#include "execute/Judge.h"

namespace fep {

llvm::Expected<Verdict> judgeAlone(const Trial &On, unsigned Mutant) {
  const std::vector<uint32_t> Entries = On.Rows.entriesOf(Mutant);
  SessionPlan Plan = On.Rows.plan(FEP_MUTANT, Entries);
  Plan.Budget = On.Program.Caps.stepBudget(On.Base.Steps);
  Plan.Output = &On.Base.Run.Output;
  // A step through a mutated site is slow, so steps earn time. Sleeps do not.
  constexpr double SecondsPerStep = 2e-6;
  bool IsDeadlocked = false;
  auto Result =
      runSession(On.Box, On.Program, On.Input, Plan,
                 [&](const Running &Now, uint64_t Steps) {
                   IsDeadlocked = Now.IsDeadlocked;
                   return !IsDeadlocked &&
                          Now.WallSeconds <
                              On.Base.patience() +
                                  SecondsPerStep * static_cast<double>(Steps);
                 });
  if (!Result)
    return Result.takeError();
  for (const uint16_t Track : Result->Tracks)
    if (!llvm::binary_search(On.Base.Tracks, Track))
      On.noteStray(Mutant, Track);
  On.noteStray(Mutant, Unwatched);
  const Verdict Found = judge(On.Base.Run, Result->Run, Result->OutOfSteps);
  return Found == Verdict::TimedOut && !Result->OutOfSteps && !IsDeadlocked
             ? Verdict::NotRun
             : Found;
}

/// Which of the program's mutants part from the original, among \p Mutants.
static llvm::Expected<llvm::BitVector>
findInfecting(const Trial &On, llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Rows.entriesOf(Mutants);
  StallTimer Timer(On.Base.patience());
  SessionPlan Plan = On.Rows.plan(FEP_INFECT, Entries);
  Plan.Budget = On.Program.Caps.stepBudget(On.Base.Steps);
  auto Result = runSession(On.Box, On.Program, On.Input, Plan,
                           [&](const Running &Now, uint64_t Steps) {
                             return !Timer.hasStalled(Now, Steps);
                           });
  if (!Result)
    return Result.takeError();

  // If looking changed the run, what was seen does not count.
  const bool IsTrusted =
      judge(On.Base.Run, Result->Run, Result->OutOfSteps) == Verdict::Survived;
  llvm::BitVector Infecting = On.Rows.reached(On.Base);
  if (IsTrusted)
    Infecting.reset();
  for (const auto [Entry, Marked] : llvm::zip_equal(Entries, Result->Entries))
    if (Marked & FEP_ROW_PARTED)
      Infecting.set(On.Rows.mutantOf(Entry));
  return Infecting;
}

llvm::Expected<Rulings> judgeByExecuting(const Trial &On,
                                         llvm::ArrayRef<unsigned> Mutants) {
  llvm::Expected<llvm::BitVector> Infecting = findInfecting(On, Mutants);
  if (!Infecting)
    return Infecting.takeError();
  Rulings Result;
  for (const unsigned Mutant : Mutants) {
    llvm::Expected<Verdict> Found =
        Infecting->test(Mutant) ? judgeAlone(On, Mutant) : Verdict::Uninfected;
    if (!Found)
      return Found.takeError();
    Result.Each.push_back({*Found});
    Result.Runs += Infecting->test(Mutant);
  }
  return Result;
}

} // namespace fep
