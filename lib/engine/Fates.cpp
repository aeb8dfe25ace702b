#include "engine/Fates.h"

namespace fep {

struct FateFinder::Batch {
  /// Sorted.
  const std::vector<unsigned> &Mutants;
  Confirmation Kills;
  /// By position: no kill is known, and some test may be left to meet.
  llvm::BitVector IsOpen;
  /// The tests that kill any of the mutants.
  std::set<size_t> Killers = {};
};

FateFinder::FateFinder(const JudgeContext &On, const VariantMap &Variants,
                       const MatrixPlan &Plan, Ledger &Known, double Rate)
    : On(On), Variants(Variants), Plan(Plan), Known(Known),
      Tests(wholeTestsOf(On)), Yields(On.Tests.size()), Order(Plan.Mutants),
      IsSettled(Plan.Confirmed), Batches(On.Workers, Rate) {
  const Program &Subject = On.Whole.Subject;
  sortAtRandom(Order, Subject.Mutants, Plan.Seed);
  // Which test is a mutant's first killer must not depend on earlier runs. And
  // a fate is settled only while the ledger has its kill.
  if (Plan.StopsAtFirstKill || !Known.keepsAllEarlier())
    IsSettled.clear();
  IsSettled.resize(Subject.Mutants.size());
  IsKilled = IsSettled;
  llvm::BitVector Statements(Subject.statements().size());
  for (const size_t Test : Tests)
    Statements |= Variants.history(On.Surveyed.References[Test])
                      .Covered[ComponentKind::Statement];
  for (const Mutant &M : Subject.Mutants)
    IsExecuted.push_back(M.Owner && Statements[*M.Owner]);
  orderTests();
  skipSettled();
}

void FateFinder::orderTests() {
  llvm::erase_if(Tests, [&](size_t Test) { return Known.isOut(Test); });
  std::ranges::sort(Tests, {}, [&](size_t Test) {
    const ReferenceRun &Reference = On.Surveyed.References[Test];
    const auto [Kills, Tries] = Yields[Test];
    return std::pair(Plan.StopsAtFirstKill
                         ? static_cast<double>(Reference.Steps)
                         : secondsPerCell(Reference) * Tries / Kills,
                     Test);
  });
}

void FateFinder::skipSettled() {
  while (Next < Order.size() && IsSettled[Order[Next]])
    ++Next;
}

void FateFinder::reopen() {
  const llvm::BitVector WasKilled = IsKilled;
  for (const unsigned Mutant : WasKilled.set_bits())
    if (const auto Killer = Killers.find(Mutant);
        Killer == Killers.end() || Known.isOut(Killer->second)) {
      IsSettled.reset(Mutant);
      IsKilled.reset(Mutant);
    }
  Next = 0;
  orderTests();
  skipSettled();
}

std::vector<size_t> FateFinder::survivors() const {
  std::vector<size_t> Alive;
  for (const unsigned Mutant : IsSettled.set_bits())
    if (!IsKilled[Mutant] && IsExecuted[Mutant])
      Alive.push_back(Mutant);
  return Alive;
}

double FateFinder::secondsLeft() const {
  return Batches.secondsFor(static_cast<double>(llvm::count_if(
      Order, [&](unsigned Mutant) { return !IsSettled[Mutant]; })));
}

void FateFinder::takeKnownKills(size_t Test, const llvm::BitVector &Among,
                                Batch &Open) {
  const std::vector<Verdict> Row = Known.row(Test);
  std::vector Kills(Open.Mutants.size(), Verdict::NotRun);
  for (const unsigned Position : Among.set_bits())
    if (const Verdict Cell = Row[Open.Mutants[Position]]; isKill(Cell)) {
      Kills[Position] = Cell;
      Open.Killers.insert(Test);
      Open.IsOpen[Position] = Plan.MeetsEveryTest;
    }
  Open.Kills.note(Test, Kills);
}

llvm::Expected<bool> FateFinder::runWave(const CellsByTest &Wave, Batch &Open) {
  Progress Unshown("", 0, "", ProgressDisplay::none());
  llvm::Expected<bool> Finished =
      Known.judge(Wave, Open.Mutants, Open.Kills, Unshown);
  for (const auto &[Test, Positions] : Wave) {
    const std::vector<Verdict> Row = Known.row(Test);
    for (const size_t Position : Positions) {
      const Verdict Cell = Row[Open.Mutants[Position]];
      Yields[Test].Tries += isReached(Cell) ? 1 : 0;
      if (!isKill(Cell))
        continue;
      ++Yields[Test].Kills;
      Open.Killers.insert(Test);
      Open.IsOpen[Position] = Plan.MeetsEveryTest;
    }
  }
  return Finished;
}

llvm::Expected<bool> FateFinder::runLikelyKillers(Batch &Open) {
  CellsByTest Likely, Wave;
  for (const auto [Position, Mutant] : llvm::enumerate(Open.Mutants))
    if (const std::optional<size_t> Test = Plan.LikelyKillers[Mutant])
      Likely[*Test].push_back(Position);
  for (const auto &[Test, Positions] : Likely) {
    std::vector<size_t> Due;
    std::ranges::set_intersection(Positions,
                                  Known.unknownOf(Test, Open.Mutants),
                                  std::back_inserter(Due));
    if (!Due.empty())
      Wave[Test] = std::move(Due);
  }
  return runWave(Wave, Open);
}

/// Runs the tests in waves, each on the mutants that still live. The waves
/// grow, since kills become rarer, and each is worth the start of its workers.
llvm::Expected<bool> FateFinder::runTests(Batch &Open) {
  constexpr double LeastWaveSeconds = 0.1;
  CellsByTest Wave;
  size_t TestsRun = 0, Cells = 0;
  double Seconds = 0;
  for (const size_t Test : Tests) {
    if (Plan.StopsAtFirstKill)
      takeKnownKills(Test, Open.IsOpen, Open);
    std::vector<size_t> Unknown = Known.unknownOf(Test, Open.Mutants);
    llvm::erase_if(Unknown,
                   [&](size_t Position) { return !Open.IsOpen[Position]; });
    if (!Unknown.empty()) {
      Cells += Unknown.size();
      Seconds += static_cast<double>(Unknown.size()) *
                 secondsPerCell(On.Surveyed.References[Test]);
      Wave[Test] = std::move(Unknown);
    }
    const bool IsFull = !Plan.MeetsEveryTest && Wave.size() > TestsRun / 2 &&
                        Seconds >= LeastWaveSeconds;
    if (!IsFull && Cells < MostCellsAtOnce && Test != Tests.back())
      continue;
    if (llvm::Expected<bool> Finished = runWave(Wave, Open);
        !Finished || !*Finished)
      return Finished;
    TestsRun += std::exchange(Wave, {}).size();
    Seconds = Cells = 0;
  }
  return true;
}

llvm::Expected<bool> FateFinder::judge(Batch &Open) {
  // With all known kills to choose from, few fates rest on a timeout, which is
  // slow to confirm.
  if (const llvm::BitVector All = Open.IsOpen; !Plan.StopsAtFirstKill)
    for (const size_t Test : Tests)
      takeKnownKills(Test, All, Open);
  if (!Plan.LikelyKillers.empty())
    if (llvm::Expected<bool> Finished = runLikelyKillers(Open);
        !Finished || !*Finished)
      return Finished;
  llvm::BitVector HasMetAll(Open.Mutants.size());
  do {
    llvm::Expected<bool> Finished = runTests(Open);
    HasMetAll |= Open.IsOpen;
    if (Finished && *Finished)
      Finished = Known.confirm(Open.Kills, Open.Mutants,
                               llvm::to_vector(Open.Killers));
    if (!Finished || !*Finished)
      return Finished;
    // A mutant whose kills were all taken back goes on to the other tests.
    for (size_t Position = 0; Position < Open.Mutants.size(); ++Position)
      Open.IsOpen[Position] =
          !HasMetAll[Position] && !Open.Kills.confirmedBy(Position);
  } while (Open.IsOpen.any());
  return true;
}

llvm::Expected<bool> FateFinder::settleBatch(Progress &Shown,
                                             size_t LeastSize) {
  const double Size = std::max<double>(
      Batches.start(),
      std::max<size_t>(LeastSize, size_t{2} * On.Workers.Count));
  std::vector<unsigned> Mutants;
  for (const unsigned Mutant : llvm::drop_begin(Order, Next))
    if (!IsSettled[Mutant] && static_cast<double>(Mutants.size()) < Size)
      Mutants.push_back(Mutant);
  llvm::sort(Mutants);
  Batch Open = {Mutants, Confirmation(On, Variants, Mutants),
                llvm::BitVector(Mutants.size(), true)};
  for (const auto [Position, Mutant] : llvm::enumerate(Mutants))
    if (Plan.isConfirmed(Mutant) && Known.countOut() == 0)
      Open.Kills.presume(Position);

  const size_t OutBefore = Known.countOut();
  llvm::Expected<bool> Finished = judge(Open);
  if (Known.countOut() != OutBefore) {
    reopen();
    return Finished;
  }
  if (!Finished)
    return Finished;
  for (const auto [Position, Mutant] : llvm::enumerate(Mutants)) {
    const std::optional<size_t> Killer = Open.Kills.confirmedBy(Position);
    IsSettled[Mutant] = Killer || *Finished;
    IsKilled[Mutant] = Killer.has_value();
    if (Killer)
      Killers[Mutant] = *Killer;
  }
  skipSettled();
  if (!*Finished)
    return false;
  Shown.advance(Mutants.size());
  Batches.finish(static_cast<double>(Mutants.size()));
  orderTests();
  return true;
}

} // namespace fep
