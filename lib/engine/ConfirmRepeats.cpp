// Confirms that a failure repeats, and that the original does not fail by
// itself.

#include "engine/Confirmation.h"

#include "engine/ExecEngine.h"
#include "engine/TestCheck.h"
#include "support/Clock.h"

namespace fep {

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

llvm::Expected<bool> Confirmation::keepSpared(Target With, CellsByTest &Cells) {
  With.OnlyRepeats = true;
  if (SomeTestDiscardsCases)
    With.Shortcuts &= ~FEP_STOP_AT_FAILURE;
  const CellsByTest Asked = std::exchange(Cells, {});
  return runCells(With, Asked, "Repeating kills", [&](const Judged &Found) {
    for (const size_t Position : Asked.at(Found.test()))
      if (Found.OriginalVaries || !isKill(Found.cells()[Position]))
        Cells[Found.test()].push_back(Position);
    return llvm::Error::success();
  });
}

/// Repeats the kills \p Open with more memory, and leaves in it those that
/// still stand.
///
/// A mutant that needs the memory could run out of time while fep fills it. So
/// the heap is not filled, unless the filling is what exposes the mutant.
llvm::Expected<bool> Confirmation::rerunWithMoreMemory(CellsByTest &Open) {
  Target Unfilled = On.Program;
  Unfilled.FillsHeap = false;
  CellsByTest Spared = Open;
  llvm::Expected<bool> Finished = keepSpared(withMoreMemory(Unfilled), Spared);
  if (!Finished || !*Finished || Spared.empty())
    return Finished;
  CellsByTest Exposed = Spared;
  if (Finished = keepSpared(Unfilled, Exposed); !Finished || !*Finished)
    return Finished;
  CellsByTest Hungry = without(Spared, Exposed);
  Finished = rerun(withMoreMemory(Unfilled), Hungry);
  // Those that are left have both passed and failed on the same terms.
  for (const size_t Test : llvm::make_first_range(Hungry))
    Corrections.try_emplace(Test);
  // The exposed mutants have passed twice, so a single further failure could be
  // chance.
  for (int Round = 0; Round < 2 && Finished && *Finished; ++Round)
    Finished = rerun(withMoreMemory(On.Program), Exposed);
  Open = without(Open, without(without(Spared, Hungry), Exposed));
  return Finished;
}

/// Sets aside each of the tests \p Suspects whose original does not always give
/// its result. Such a test had a kill that did not repeat. The cause may be the
/// mutant's undefined behaviour, or a test that fails now and then by itself.
llvm::Error Confirmation::watchOriginals(llvm::ArrayRef<size_t> Suspects) {
  constexpr int LeastRuns = 3, MostRuns = 500;
  constexpr double MostSeconds = 1;
  const auto IsSteady = [](const TestJob &Original,
                           size_t) -> llvm::Expected<bool> {
    const Clock::time_point Start = Clock::now();
    for (int Run = 0; Run < MostRuns &&
                      (Run < LeastRuns || secondsSince(Start) < MostSeconds);
         ++Run)
      if (llvm::Expected<bool> Repeats = repeatsItsResult(Original);
          !Repeats || !*Repeats)
        return Repeats;
    return true;
  };
  return checkTests(On, Variants, Suspects, IsSteady,
                    [&](size_t Job, bool Holds) {
                      if (!Holds)
                        Amendments[Suspects[Job]].SetAside = VaryingOriginal;
                    });
}

llvm::Expected<bool> Confirmation::repeatKills(CellsByTest Open) {
  // A test that fails by chance will now and then fail twice. So kills get a
  // few more rounds while that is cheap. They get many more on a test that had
  // a kill which did not repeat.
  constexpr int CheapRounds = 3, SuspectRounds = 10;
  constexpr double CheapSeconds = 0.2;
  const Clock::time_point Start = Clock::now();
  for (int Round = 1; !Open.empty(); ++Round) {
    llvm::Expected<bool> Finished =
        Round == 1 ? rerunWithMoreMemory(Open) : rerun(On.Program, Open);
    if (!Finished || !*Finished)
      return Finished;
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
  return Suspects.empty() || !On.Workers.isOverdue();
}

} // namespace fep
