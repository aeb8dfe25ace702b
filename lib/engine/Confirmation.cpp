#include "engine/Confirmation.h"

namespace fep {

/// While its kill is confirmed, a mutant may block for this much longer. The
/// limit on waiting is fep's own, and the test knows nothing of it.
static constexpr double LongerWaitSeconds = 10;

size_t Confirmation::countCells(const CellsByTest &Cells) {
  size_t Count = 0;
  for (const std::vector<size_t> &Positions : llvm::make_second_range(Cells))
    Count += Positions.size();
  return Count;
}

Target Confirmation::withMoreMemory(Target Program) {
  Program.Caps.MemoryBytes *= MemoryFactor;
  return Program;
}

Confirmation::Confirmation(const JudgeContext &On, const VariantMap &Variants,
                           llvm::ArrayRef<unsigned> Mutants)
    : On(On), Variants(Variants), Mutants(Mutants), Kills(Mutants.size()) {}

bool Confirmation::isOut(size_t Test) const {
  const auto Found = Amendments.find(Test);
  return Found != Amendments.end() && Found->second.SetAside;
}

/// Compares only by what does not depend on the machine, so that no verdict
/// does.
bool Confirmation::isCheaper(size_t Test, size_t Other) const {
  const auto Cost = [&](size_t Index) {
    const ReferenceRun &Reference = On.Surveyed.References[Index];
    return std::tuple(!Reference.ByRunner.empty(), Reference.Fastest,
                      Reference.Steps, Index);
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
  SomeTestDiscardsCases |= Found.DiscardsCases;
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
  return judgeBlock({With, On.Tests, On.Surveyed, On.Whole, On.Workers},
                    Variants,
                    {.Tests = Tests,
                     .Mutants = Mutants,
                     .TestsInAll = Tests.size(),
                     .Only = &Cells},
                    Shown, [&](const Judged &Found) {
                      Seconds[Found.test()] += Found.Rows.front().Spent.Seconds;
                      return Take(Found);
                    });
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
      // More steps would not help a mutant that has waited in vain.
      if (WithMoreRoom && llvm::is_contained(Found.Stalled, Position)) {
        confirm({{Test, {Position}}});
        continue;
      }
      if (WithMoreRoom ? Cell == Verdict::TimedOut : isKill(Cell)) {
        Wanted[Test].push_back(Position);
        continue;
      }
      for (const JudgedRow &Row : Found.Rows)
        Corrections[Row.Test][Position] = Row.Cells[Position];
      Amendments[Test].DiscardsCases |= Found.DiscardsCases;
      NeedsWalk = true;
    }
    if (WithMoreRoom)
      for (const size_t Position : Found.Timeless)
        Timeless.emplace(Test, Position);
    // The cell now also depends on what the mutant called and read in this run.
    if (WithMoreRoom || Corrections.contains(Test))
      Amendments[Test].Dependencies += Found.Dependencies;
    return llvm::Error::success();
  };
  return runCells(With, Asked,
                  WithMoreRoom ? "Giving slow mutants room" : "Repeating kills",
                  Take);
}

void Confirmation::confirm(const CellsByTest &Repeated) {
  for (const auto &[Test, Positions] : Repeated)
    for (const size_t Position : Positions) {
      Kills[Position].ConfirmedBy = Test;
      Kills[Position].IsInTime = HaveDeadlines.contains(Test);
    }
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

void Confirmation::listUnconfirmed(CellsByTest &Failures,
                                   CellsByTest &Timeouts) {
  for (auto [Position, Own] : llvm::enumerate(Kills)) {
    if (std::exchange(Own.IsPresumed, false))
      Own.ConfirmedBy = Own.Killer || Own.Timeouts.empty()
                            ? Own.Killer
                            : Own.Timeouts.front();
    if (Own.ConfirmedBy)
      continue;
    if (const std::optional<size_t> Test =
            Own.Killer ? Own.Killer : Own.EndlessOn)
      Failures[*Test].push_back(Position);
    else
      for (const size_t Test : Own.Timeouts)
        Timeouts[Test].push_back(Position);
  }
}

llvm::Expected<bool> Confirmation::run(RowWalk Walk) {
  for (;;) {
    CellsByTest Failures, Timeouts;
    listUnconfirmed(Failures, Timeouts);
    llvm::Expected<bool> Finished = repeatKills(std::move(Failures));
    // Timeouts take longest. So the other kills are made sure of first, in case
    // the deadline comes.
    if (Finished && *Finished && On.Workers.Deadline && !NeedsWalk &&
        !Timeouts.empty())
      Finished = ruleOutDeadlines(Walk);
    if (Finished && *Finished)
      Finished = extendTimeouts(std::move(Timeouts));
    if (Finished && *Finished && !NeedsWalk)
      Finished = ruleOutDeadlines(Walk);
    if (!Finished || !*Finished || !std::exchange(NeedsWalk, false))
      return Finished;
    if (llvm::Error Problem = correct(Walk))
      return Problem;
  }
}

} // namespace fep
