// Confirms that a test did not fail merely because fep made the mutant slow, so
// that the test missed a deadline of its own.

#include "engine/Confirmation.h"

#include "engine/Placebo.h"

namespace fep {

static constexpr const char *TightDeadline =
    "its deadline is too tight for measured code, and fep cannot build this "
    "program's mutants alone";

void Confirmation::takeBack(size_t Test, size_t Position) {
  Corrections[Test][Position] = Verdict::Survived;
  if (Kills[Position].ConfirmedBy == Test)
    Kills[Position].ConfirmedBy.reset();
  for (const size_t Case : On.Surveyed.References[Test].Cases)
    if (Variants.reached(On.Surveyed.References[Case])[Mutants[Position]])
      Corrections[Case][Position] = Verdict::Survived;
  // This verdict comes from a stand-alone build, and nothing watched what that
  // called or read. So the cell must not be reused.
  Amendments[Test].Dependencies.ExtraCalls.emplace(
      Variants.homeOf(Mutants[Position]), Unwatched);
  NeedsWalk = true;
}

llvm::Expected<bool> Confirmation::judgeAlone(const CellsByTest &Doubtful) {
  Progress Shown("Building slow mutants alone", countCells(Doubtful), "cells");
  for (const auto &[Test, Positions] : Doubtful)
    for (const size_t Position : Positions) {
      if (On.Workers.isOverdue())
        return false;
      std::optional<bool> Fails;
      llvm::Error Problem =
          On.FailsAlone(Mutants[Position], Test).moveInto(Fails);
      // A build that was cut short says nothing.
      if (On.Workers.isOverdue()) {
        llvm::consumeError(std::move(Problem));
        return false;
      }
      if (Problem)
        return Problem;
      if (Fails == false)
        takeBack(Test, Position);
      if (!Fails && HaveDeadlines.contains(Test)) {
        Amendments[Test].SetAside = TightDeadline;
        NeedsWalk = true;
      }
      Shown.advance();
    }
  return true;
}

/// \p Doubtful are kills by tests that have a tight deadline. Each kill that
/// repeats, and whose placebo fails too, is judged by a stand-alone build.
llvm::Expected<bool> Confirmation::judgeAloneIfSlow(CellsByTest Doubtful) {
  // In an engine that splits, a mutant also pays for the time of the others
  // that share its run. So use the exec engine.
  Target Unshared = withMoreMemory(On.Program);
  Unshared.Fastest = Engine::Exec;
  llvm::Expected<bool> Finished = rerun(Unshared, Doubtful);
  if (!Finished || !*Finished)
    return Finished;
  std::vector<PlaceboRun> Runs;
  for (const auto &[Test, Positions] : Doubtful)
    for (const size_t Position : Positions)
      Runs.push_back({Test, {Position}});
  Finished = keepFailingPlacebos(On, Variants, Mutants, Runs);
  if (!Finished || !*Finished)
    return Finished;
  Doubtful.clear();
  for (const auto &[Test, Positions] : Runs)
    Doubtful[Test].push_back(Positions.front());
  return judgeAlone(Doubtful);
}

/// Runs each test once with the placebos of all the mutants whose fate rests on
/// that test. If the run fails, the test has a tight deadline, and every one of
/// its kills is looked into.
llvm::Expected<bool> Confirmation::ruleOutDeadlines(RowWalk Walk) {
  CellsByTest Deciding;
  for (const auto &[Position, Own] : llvm::enumerate(Kills))
    if (Own.ConfirmedBy && !Own.IsInTime)
      Deciding[*Own.ConfirmedBy].push_back(Position);
  std::vector<PlaceboRun> Runs(Deciding.begin(), Deciding.end());
  llvm::Expected<bool> Finished =
      keepFailingPlacebos(On, Variants, Mutants, Runs);
  if (Finished && *Finished && !Runs.empty())
    Finished = examineKillsOf(Runs, Walk);
  if (Finished && *Finished)
    for (const std::vector<size_t> &Positions :
         llvm::make_second_range(Deciding))
      for (const size_t Position : Positions)
        Kills[Position].IsInTime = true;
  return Finished;
}

llvm::Expected<bool>
Confirmation::examineKillsOf(llvm::ArrayRef<PlaceboRun> Runs, RowWalk Walk) {
  CellsByTest Doubtful;
  for (const size_t Test : llvm::make_first_range(Runs)) {
    HaveDeadlines.insert(Test);
    Doubtful[Test] = {};
  }
  if (llvm::Error Problem =
          Walk([&](size_t Test, llvm::ArrayRef<Verdict> Cells) {
            if (Doubtful.contains(Test))
              for (const auto [Position, Cell] : llvm::enumerate(Cells))
                if (isKill(Cell))
                  Doubtful[Test].push_back(Position);
            return false;
          }))
    return Problem;
  return judgeAloneIfSlow(std::move(Doubtful));
}

} // namespace fep
