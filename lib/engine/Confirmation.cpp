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

static Target withMoreMemory(Target Program) {
  Program.Caps.MemoryBytes *= MemoryFactor;
  return Program;
}

static CellsByTest without(const CellsByTest &Cells,
                           const CellsByTest &Others) {
  CellsByTest Left;
  for (const auto &[Test, Positions] : Cells) {
    const auto Own = Others.find(Test);
    for (const size_t Position : Positions)
      if (Own == Others.end() || !llvm::binary_search(Own->second, Position))
        Left[Test].push_back(Position);
  }
  return Left;
}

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

llvm::Expected<bool>
Confirmation::runCells(Target With, const CellsByTest &Cells, const char *Title,
                       llvm::function_ref<llvm::Error(const Judged &)> Take) {
  const auto Tests = llvm::to_vector(llvm::make_first_range(Cells));
  Progress Shown(Title, countCells(Cells), "mutants");
  With.DeepensStack = true;
  With.ExtraPatience = LongerWaitSeconds;
  With.TrustsClock = true;
  return judgeBlock({With, On.Tests, On.Surveyed, On.Whole, On.Workers}, Rows,
                    {.Tests = Tests,
                     .Mutants = Mutants,
                     .TestsInAll = Tests.size(),
                     .Only = &Cells},
                    Shown, Take);
}

llvm::Expected<bool> Confirmation::rerun(const Target &With,
                                         CellsByTest &Wanted,
                                         bool WithMoreRoom) {
  const CellsByTest Asked = std::exchange(Wanted, {});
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
  return runCells(With, Asked,
                  WithMoreRoom ? "Giving slow mutants room" : "Repeating kills",
                  Take);
}

llvm::Expected<bool> Confirmation::keepSpared(const Target &With,
                                              CellsByTest &Cells) {
  const CellsByTest Asked = std::exchange(Cells, {});
  return runCells(With, Asked, "Repeating kills", [&](const Judged &Found) {
    for (const size_t Position : Asked.at(Found.test()))
      if (Found.OriginalVaries || !isKill(Found.cells()[Position]))
        Cells[Found.test()].push_back(Position);
    return llvm::Error::success();
  });
}

/// A mutant that needs the memory could spend its time on filling it. So the
/// heap is not filled, unless it is the filling that exposes the mutant.
llvm::Expected<bool> Confirmation::rerunWithMoreMemory(CellsByTest &Open) {
  Target Unfilled = On.Program;
  Unfilled.FillsHeap = false;
  CellsByTest Spared = Open;
  llvm::Expected<bool> IsWhole = keepSpared(withMoreMemory(Unfilled), Spared);
  if (!IsWhole || !*IsWhole || Spared.empty())
    return IsWhole;
  CellsByTest Exposed = Spared;
  if (IsWhole = keepSpared(Unfilled, Exposed); !IsWhole || !*IsWhole)
    return IsWhole;
  CellsByTest Hungry = without(Spared, Exposed);
  IsWhole = rerun(withMoreMemory(Unfilled), Hungry);
  // These have passed twice, so one more failure could be chance.
  for (int Round = 0; Round < 2 && IsWhole && *IsWhole; ++Round)
    IsWhole = rerun(withMoreMemory(On.Program), Exposed);
  Open = without(Open, without(without(Spared, Hungry), Exposed));
  return IsWhole;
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
    llvm::Expected<bool> IsWhole =
        Round == 1 ? rerunWithMoreMemory(Open) : rerun(On.Program, Open);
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
  Target Roomy = withMoreMemory(On.Program);
  Roomy.Caps.StepFloor = std::clamp(LeastSlowSteps, On.Program.Caps.StepFloor,
                                    LongerFloor * On.Program.Caps.StepFloor);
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
  IsWhole = dropBadAccesses(Roomy, Long);
  return IsWhole && *IsWhole ? judgeAlone(Long) : std::move(IsWhole);
}

/// No deadline causes those, and most such mutants recurse without end.
llvm::Expected<bool> Confirmation::dropBadAccesses(Target With,
                                                   CellsByTest &Doubtful) {
  With.DeepensStack = true;
  std::vector<std::pair<size_t, size_t>> Cells;
  for (const auto &[Test, Positions] : std::exchange(Doubtful, {}))
    for (const size_t Position : Positions)
      Cells.emplace_back(Test, Position);
  size_t Answered = 0;
  if (llvm::Error Problem = runJobs(
          On.Workers, Cells.size(),
          [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
            const auto [Test, Position] = Cells[Job];
            Trail Unused;
            llvm::Expected<bool> IsBad =
                endsInBadAccess({Box, With, Rows, On.Tests[Test],
                                 On.Surveyed.Baselines[Test], Unused},
                                Mutants[Position]);
            if (!IsBad)
              return IsBad.takeError();
            return pack(*IsBad);
          },
          [&](size_t Job, llvm::StringRef Reply) {
            ++Answered;
            if (Reply != pack(true))
              Doubtful[Cells[Job].first].push_back(Cells[Job].second);
            return llvm::Error::success();
          }))
    return Problem;
  return Answered == Cells.size();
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
  Target Unshared = withMoreMemory(On.Program);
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
