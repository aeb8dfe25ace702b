#include "engine/Confirmation.h"

#include "engine/ExecEngine.h"
#include "engine/Placebo.h"
#include "support/Clock.h"
#include "support/Packing.h"

namespace fep {

/// The room of a mutant that has only timed out, beside the usual.
static constexpr uint64_t LongerFloor = 300, LongerFactor = 10;
/// Any mutant whose kill is confirmed has this, since the limit is fep's own.
static constexpr double LongerWaitSeconds = 10;

static constexpr const char *TightDeadline =
    "its deadline is too tight for measured code, and fep cannot build this "
    "program's mutants alone";

static size_t countCells(const CellsByTest &Cells) {
  size_t Count = 0;
  for (const std::vector<size_t> &Positions : llvm::make_second_range(Cells))
    Count += Positions.size();
  return Count;
}

Confirmation::Confirmation(const Bench &On, const RowMap &Rows,
                           llvm::ArrayRef<unsigned> Mutants)
    : On(On), Rows(Rows), Mutants(Mutants), Kills(Mutants.size()) {}

bool Confirmation::isOut(size_t Test) const {
  const auto Found = Amendments.find(Test);
  return Found != Amendments.end() && Found->second.SetAside;
}

/// By what does not depend on the machine, so that no verdict does.
bool Confirmation::isCheaper(size_t Test, size_t Other) const {
  const auto Cost = [&](size_t Index) {
    const Baseline &Base = On.Surveyed.Baselines[Index];
    return std::tuple(!Base.ByRunner.empty(), Base.Fastest, Base.Steps, Index);
  };
  return Cost(Test) < Cost(Other);
}

void Confirmation::note(size_t Test, llvm::ArrayRef<Verdict> Cells) {
  const auto IsCheaper = std::bind_front(&Confirmation::isCheaper, this);
  for (const auto [Position, Cell] : llvm::enumerate(Cells)) {
    if (!isKill(Cell))
      continue;
    Evidence &Own = Kills[Position];
    if (Cell != Verdict::TimedOut) {
      if (!Own.Killer || IsCheaper(Test, *Own.Killer))
        Own.Killer = Test;
    } else if (!Own.Killer) {
      Own.Timeouts.insert(llvm::upper_bound(Own.Timeouts, Test, IsCheaper),
                          Test);
      Own.Timeouts.resize(std::min(Own.Timeouts.size(), Own.TimeoutsToTry));
    }
  }
}

void Confirmation::note(const Judged &Found) {
  note(Found.test(), Found.cells());
  for (const size_t Position : Found.Endless)
    Kills[Position].EndlessOn = Found.test();
}

llvm::Expected<bool> Confirmation::rerun(Target With, CellsByTest &Wanted,
                                         bool WithMoreRoom) {
  const CellsByTest Asked = std::exchange(Wanted, {});
  const auto Tests = llvm::to_vector(llvm::make_first_range(Asked));

  Progress Shown(WithMoreRoom ? "Giving slow mutants room" : "Repeating kills",
                 countCells(Asked), "mutants");
  With.DeepensStack = true;
  With.Caps.MemoryBytes *= MemoryFactor;
  With.ExtraPatience = LongerWaitSeconds;
  With.TrustsClock = true;

  const auto Take = [&](const Judged &Found) {
    const size_t Test = Found.test();
    if (Found.OriginalVaries) {
      Amendments[Test].SetAside = VaryingOriginal;
      NeedsWalk = true;
      return llvm::Error::success();
    }
    for (const size_t Position : Asked.at(Test)) {
      const Verdict Cell = Found.cells()[Position];
      if (WithMoreRoom ? Cell == Verdict::TimedOut : isKill(Cell)) {
        Wanted[Test].push_back(Position);
        continue;
      }
      for (const JudgedRow &Row : Found.Rows)
        Corrections[Row.Test][Position] = Row.Cells[Position];
      Amendments[Test].DiscardsCases |= Found.DiscardsCases;
      NeedsWalk = true;
    }
    // What a mutant did with more room is part of what its cell depends on.
    if (WithMoreRoom || Corrections.contains(Test))
      Amendments[Test].Left += Found.Left;
    return llvm::Error::success();
  };
  return judgeBlock({With, On.Tests, On.Surveyed, On.Whole, On.Workers}, Rows,
                    {.Tests = Tests,
                     .Mutants = Mutants,
                     .TestsInAll = Tests.size(),
                     .Only = &Asked},
                    Shown, Take);
}

void Confirmation::confirm(const CellsByTest &Repeated) {
  for (const auto &[Test, Positions] : Repeated)
    for (const size_t Position : Positions) {
      Kills[Position].ConfirmedBy = Test;
      Kills[Position].IsInTime = HaveDeadlines.contains(Test);
    }
}

/// A kill that did not repeat may come from the mutant's undefined behaviour,
/// or from a test that fails now and then by itself.
llvm::Error Confirmation::watchOriginals(llvm::ArrayRef<size_t> Suspects) {
  constexpr int LeastRuns = 3, MostRuns = 500;
  constexpr double Seconds = 1;
  return runJobs(
      On.Workers, Suspects.size(),
      [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
        Trail Unused;
        const size_t Test = Suspects[Job];
        const Trial Original = {Box,
                                On.Program,
                                Rows,
                                On.Tests[Test],
                                On.Surveyed.Baselines[Test],
                                Unused};
        const Clock::time_point Start = Clock::now();
        bool IsSteady = true;
        for (int Run = 0; IsSteady && Run < MostRuns &&
                          (Run < LeastRuns || secondsSince(Start) < Seconds);
             ++Run)
          if (llvm::Error Problem =
                  repeatsItsResult(Original).moveInto(IsSteady))
            return Problem;
        return pack(IsSteady);
      },
      [&](size_t Job, llvm::StringRef Reply) {
        if (Reply != pack(true))
          Amendments[Suspects[Job]].SetAside = VaryingOriginal;
        return llvm::Error::success();
      });
}

llvm::Expected<bool> Confirmation::repeatKills(CellsByTest Open) {
  // A test that fails by chance will now and then do so twice. So kills are
  // repeated again where that is cheap, and often where one has not repeated.
  constexpr int CheapRounds = 3, SuspectRounds = 10;
  constexpr double CheapSeconds = 0.2;
  const Clock::time_point Start = Clock::now();
  for (int Round = 1; !Open.empty(); ++Round) {
    llvm::Expected<bool> IsWhole = rerun(On.Program, Open);
    if (!IsWhole || !*IsWhole)
      return IsWhole;
    const bool IsCheap =
        Round < CheapRounds && secondsSince(Start) < CheapSeconds;
    for (auto Each = Open.begin(); Each != Open.end();)
      if (IsCheap ||
          (Corrections.contains(Each->first) && Round < SuspectRounds)) {
        ++Each;
      } else {
        confirm({*Each});
        Each = Open.erase(Each);
      }
  }
  std::vector<size_t> Suspects;
  for (const size_t Test : llvm::make_first_range(Corrections))
    if (!On.Tests[Test].CaseOf && !isOut(Test))
      Suspects.push_back(Test);
  if (llvm::Error Problem = watchOriginals(Suspects))
    return Problem;
  return true;
}

llvm::Expected<bool> Confirmation::extendTimeouts(CellsByTest Timeouts) {
  constexpr size_t Growth = 8;
  std::set<size_t> Tried;
  for (const std::vector<size_t> &Positions : llvm::make_second_range(Timeouts))
    Tried.insert(Positions.begin(), Positions.end());
  for (const size_t Position : Tried)
    Kills[Position].TimeoutsToTry *= Growth;

  // A placebo takes the original's steps. So it cannot speak for a mutant that
  // fails only after far more, and a first try sorts those out.
  Target Roomy = On.Program;
  Roomy.Caps.StepFloor = std::max(Roomy.Caps.StepFloor, LeastSlowSteps);
  CellsByTest Long = Timeouts;
  std::erase_if(Timeouts, [&](const auto &Each) {
    return On.Program.Caps.stepBudget(
               On.Surveyed.Baselines[Each.first].Steps) >= LeastSlowSteps;
  });
  for (const size_t Test : llvm::make_first_range(Timeouts))
    Long.erase(Test);
  llvm::Expected<bool> IsWhole = rerun(Roomy, Timeouts, /*WithMoreRoom=*/true);
  if (!IsWhole || !*IsWhole)
    return IsWhole;
  Long.merge(Timeouts);

  Timeouts = Long;
  Roomy.Caps.StepFloor = LongerFloor * On.Program.Caps.StepFloor;
  Roomy.Caps.StepFactor *= LongerFactor;
  IsWhole = rerun(Roomy, Timeouts, /*WithMoreRoom=*/true);
  if (!IsWhole || !*IsWhole)
    return IsWhole;
  confirm(Timeouts);
  for (auto &[Test, Positions] : Long)
    llvm::erase_if(Positions, [&, Test = Test](size_t Position) {
      return !Corrections.contains(Test) ||
             !Corrections[Test].contains(Position) ||
             !isKill(Corrections[Test][Position]);
    });
  return judgeAlone(Long);
}

void Confirmation::takeBack(size_t Test, size_t Position) {
  Corrections[Test][Position] = Verdict::Survived;
  for (const size_t Case : On.Surveyed.Baselines[Test].Cases)
    if (Rows.reached(On.Surveyed.Baselines[Case])[Mutants[Position]])
      Corrections[Case][Position] = Verdict::Survived;
  // No run of the measured program has gone where the mutant went.
  Amendments[Test].Left.Strays.emplace(Rows.homeOf(Mutants[Position]),
                                       Unwatched);
  NeedsWalk = true;
}

llvm::Expected<bool> Confirmation::judgeAlone(const CellsByTest &Doubtful) {
  Progress Shown("Building slow mutants alone", countCells(Doubtful), "cells");
  for (const auto &[Test, Positions] : Doubtful)
    for (const size_t Position : Positions) {
      if (On.Workers.Deadline && secondsSince(*On.Workers.Deadline) > 0)
        return false;
      std::optional<bool> Fails;
      if (llvm::Error Problem =
              On.FailsAlone(Mutants[Position], Test).moveInto(Fails))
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

/// \p Doubtful are kills by tests that have a tight deadline.
llvm::Expected<bool> Confirmation::judgeAloneIfSlow(CellsByTest Doubtful) {
  // The engines that split also charge a mutant for those that ride with it.
  Target Unshared = On.Program;
  Unshared.Fastest = Engine::Exec;
  llvm::Expected<bool> IsWhole = rerun(Unshared, Doubtful);
  if (!IsWhole || !*IsWhole)
    return IsWhole;
  std::vector<PlaceboRun> Runs;
  for (const auto &[Test, Positions] : Doubtful)
    for (const size_t Position : Positions)
      Runs.push_back({Test, {Position}});
  IsWhole = keepFailingPlacebos(On, Rows, Mutants, Runs);
  if (!IsWhole || !*IsWhole)
    return IsWhole;
  Doubtful.clear();
  for (const auto &[Test, Positions] : Runs)
    Doubtful[Test].push_back(Positions.front());
  return judgeAlone(Doubtful);
}

/// One run of a test has the placebos of all mutants whose fate rests on it.
/// Only if that fails are its kills looked into, and then all of them.
llvm::Expected<bool> Confirmation::ruleOutDeadlines(RowWalk Walk) {
  CellsByTest Deciding;
  for (auto [Position, Own] : llvm::enumerate(Kills))
    if (Own.ConfirmedBy && !std::exchange(Own.IsInTime, true))
      Deciding[*Own.ConfirmedBy].push_back(Position);
  std::vector<PlaceboRun> Runs(Deciding.begin(), Deciding.end());
  llvm::Expected<bool> IsWhole = keepFailingPlacebos(On, Rows, Mutants, Runs);
  if (!IsWhole || !*IsWhole || Runs.empty())
    return IsWhole;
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

llvm::Error Confirmation::correct(RowWalk Walk) {
  for (Evidence &Own : Kills) {
    Own.Killer.reset();
    Own.Timeouts.clear();
    for (std::optional<size_t> *Test : {&Own.ConfirmedBy, &Own.EndlessOn})
      if (*Test && isOut(**Test))
        Test->reset();
  }
  return Walk([&](size_t Test, llvm::MutableArrayRef<Verdict> Cells) {
    const auto Own = Corrections.extract(Test);
    if (Own)
      for (const auto [Position, Cell] : Own.mapped()) {
        Cells[Position] = Cell;
        if (Kills[Position].ConfirmedBy == Test && !isKill(Cell))
          Kills[Position].ConfirmedBy.reset();
        if (Kills[Position].EndlessOn == Test)
          Kills[Position].EndlessOn.reset();
      }
    if (!On.Tests[Test].CaseOf && !isOut(Test))
      note(Test, Cells);
    return !Own.empty();
  });
}

llvm::Expected<bool> Confirmation::run(RowWalk Walk) {
  for (;;) {
    CellsByTest Failures, Timeouts;
    for (const auto &[Position, Own] : llvm::enumerate(Kills)) {
      if (Own.ConfirmedBy)
        continue;
      if (const std::optional<size_t> Test =
              Own.Killer ? Own.Killer : Own.EndlessOn)
        Failures[*Test].push_back(Position);
      else
        for (const size_t Test : Own.Timeouts)
          Timeouts[Test].push_back(Position);
    }
    llvm::Expected<bool> IsWhole = repeatKills(std::move(Failures));
    if (IsWhole && *IsWhole)
      IsWhole = extendTimeouts(std::move(Timeouts));
    if (IsWhole && *IsWhole && !NeedsWalk)
      IsWhole = ruleOutDeadlines(Walk);
    if (!IsWhole || !*IsWhole || !std::exchange(NeedsWalk, false))
      return IsWhole;
    if (llvm::Error Problem = correct(Walk))
      return Problem;
  }
}

} // namespace fep
