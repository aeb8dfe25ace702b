#include "engine/Matrix.h"

#include "model/Sampling.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace fep {

namespace {

class MatrixFiller {
public:
  MatrixFiller(const JudgeContext &On, const MatrixPlan &Plan,
               const MatrixSink &Sink)
      : On(On), Plan(Plan), Sink(Sink), Variants(On.Surveyed, On.Whole),
        Tests(testsInOrder()), Spent(On.Tests.size()), Notes(On.Tests.size()),
        Shown(std::in_place, "Running mutants",
              Plan.Mutants.size() * Tests.size(), "cells") {}

  llvm::Error fill() {
    for (size_t Test = 0; Test < On.Tests.size(); ++Test)
      if (!On.Surveyed.References[Test].takesPart() && Plan.Share.has(Test))
        if (llvm::Error Problem = deliver(Test, {}, {}))
          return Problem;
    const bool Streams =
        Sink.Walk && !On.Workers.Deadline && !Plan.StopsAtFirstKill;
    if (llvm::Error Problem = Streams ? stream() : hold())
      return Problem;
    if (Plan.Share.Of ||
        !llvm::all_of(Tests, [&](size_t Test) { return Notes[Test].SetAside; }))
      return llvm::Error::success();
    const llvm::StringRef Why =
        Tests.empty() ? VaryingOriginal : Notes[Tests.front()].SetAside;
    return Why == VaryingOriginal ? noTestRepeats()
                                  : broken("no test is left to judge mutants",
                                           {"'" + On.Tests[Tests.front()].Name +
                                                "' is set aside: " + Why.str(),
                                            "give it more time"});
  }

private:
  /// Rows that are not yet delivered, by test or case. Each has cells for only
  /// the mutants that are being judged.
  using HeldRows = std::map<size_t, std::vector<Verdict>>;

  std::vector<size_t> testsInOrder() const {
    std::vector<size_t> Order = wholeTestsOf(On);
    if (Plan.StopsAtFirstKill)
      std::ranges::stable_sort(Order, {}, [&](size_t Test) {
        return On.Surveyed.References[Test].Steps;
      });
    return Order;
  }

  size_t wholeOf(size_t Test) const {
    return On.Tests[Test].CaseOf.value_or(Test);
  }

  std::vector<size_t> withCases(size_t Test) const {
    std::vector<size_t> All = {Test};
    llvm::append_range(All, On.Surveyed.References[Test].Cases);
    return All;
  }

  llvm::Error deliver(size_t Test, llvm::ArrayRef<unsigned> Mutants,
                      llvm::ArrayRef<Verdict> Cells) {
    std::vector Row(On.Whole.Subject.Mutants.size(), Verdict::NotRun);
    for (const auto [Mutant, Cell] : llvm::zip(Mutants, Cells))
      Row[Mutant] = Cell;
    const Amendment &Noted = Notes[wholeOf(Test)];
    History Past = Variants.history(On.Surveyed.References[Test]);
    Past.Spent = Spent[Test];
    Past.DiscardsCases = Noted.DiscardsCases && !On.Tests[Test].CaseOf;
    if (Noted.SetAside && Past.SetAside.empty()) {
      Past.SetAside = Noted.SetAside;
      Past.Covered = On.Whole.Subject.noComponents();
    }
    return Sink.Add(Test, std::move(Past), Row, Noted.Dependencies);
  }

  void note(size_t Test, const Amendment &More) {
    Notes[Test].Dependencies += More.Dependencies;
    if (More.SetAside)
      Notes[Test].SetAside = More.SetAside;
    Notes[Test].DiscardsCases |= More.DiscardsCases;
  }

  void note(const Judged &Found, Confirmation &Kills) {
    note(Found.test(),
         {Found.Dependencies, Found.OriginalVaries ? VaryingOriginal : nullptr,
          Found.DiscardsCases});
    for (const JudgedRow &Row : Found.Rows)
      Spent[Row.Test] += Row.Spent;
    if (!Found.OriginalVaries)
      Kills.note(Found);
  }

  /// Delivers each row as it comes, and corrects the rows at the end, since a
  /// whole matrix may not fit in memory.
  llvm::Error stream() {
    Confirmation Kills(On, Variants, Plan.Mutants);
    const auto Take = [&](const Judged &Found) -> llvm::Error {
      note(Found, Kills);
      for (const JudgedRow &Row : Found.Rows)
        if (llvm::Error Problem = deliver(Row.Test, Plan.Mutants, Row.Cells))
          return Problem;
      Notes[Found.test()].Dependencies = {};
      return llvm::Error::success();
    };
    const size_t TestsInAll =
        llvm::count_if(On.Tests, [](const Test &T) { return !T.CaseOf; });
    if (llvm::Error Problem = judgeBlock(On, Variants,
                                         {Tests, Plan.Mutants, TestsInAll,
                                          Plan.Known, Plan.Share},
                                         *Shown, Take)
                                  .takeError())
      return Problem;
    Shown.reset();
    if (llvm::Error Problem = Kills.run(Sink.Walk).takeError())
      return Problem;
    for (auto [Whole, Change] : Kills.amendments()) {
      note(Whole, Change);
      for (const size_t Test : withCases(Whole)) {
        if (llvm::Error Problem = Sink.Amend(Test, Change))
          return Problem;
        Change.DiscardsCases = false;
      }
    }
    return llvm::Error::success();
  }

  /// Judges the tests \p Some, and adds their confirmed rows to \p Into. Leaves
  /// out the tests that have to be set aside. Returns false if the deadline
  /// came first.
  llvm::Expected<bool> judgeTests(std::vector<size_t> Some,
                                  llvm::ArrayRef<unsigned> Mutants,
                                  HeldRows &Into) {
    const auto IsOut = [&](size_t Test) {
      return Notes[wholeOf(Test)].SetAside != nullptr;
    };
    llvm::erase_if(Some, IsOut);
    Confirmation Kills(On, Variants, Mutants);
    HeldRows Found;
    llvm::Expected<bool> Finished =
        judgeBlock(On, Variants, {Some, Mutants, Some.size(), Plan.Known},
                   *Shown, [&](Judged Each) {
                     note(Each, Kills);
                     for (JudgedRow &Row : Each.Rows)
                       if (!Each.OriginalVaries)
                         Found[Row.Test] = std::move(Row.Cells);
                     return llvm::Error::success();
                   });
    if (Finished && *Finished)
      Finished = Kills.run([&](RowReviser Revise) {
        for (auto &[Test, Cells] : Found)
          Revise(Test, Cells);
        return llvm::Error::success();
      });
    for (const auto &[Test, Change] : Kills.amendments())
      note(Test, Change);
    std::erase_if(Found, [&](const auto &Row) { return IsOut(Row.first); });
    Into.merge(Found);
    return Finished;
  }

  llvm::Expected<bool> judge(llvm::ArrayRef<unsigned> Mutants, HeldRows &Into) {
    return Plan.StopsAtFirstKill ? judgeUntilKilled(Mutants, Into)
                                 : judgeTests(Tests, Mutants, Into);
  }

  /// Runs the tests in waves, each on the mutants that still live. The waves
  /// grow, since kills become rarer.
  llvm::Expected<bool> judgeUntilKilled(llvm::ArrayRef<unsigned> Mutants,
                                        HeldRows &Into) {
    llvm::BitVector IsAlive(Mutants.size(), true);
    for (size_t Done = 0; Done < Tests.size();) {
      const auto Wave =
          llvm::ArrayRef(Tests).drop_front(Done).take_front(1 + Done / 4);
      Done += Wave.size();
      const llvm::SmallVector<unsigned> Positions(IsAlive.set_bits());
      std::vector<unsigned> Alive;
      for (const unsigned Position : Positions)
        Alive.push_back(Mutants[Position]);
      Shown->advance((Mutants.size() - Alive.size()) * Wave.size());

      HeldRows Found;
      llvm::Expected<bool> Finished = judgeTests(Wave, Alive, Found);
      if (!Finished || !*Finished)
        return Finished;
      for (const size_t Whole : Wave) {
        if (!Found.contains(Whole))
          continue;
        for (const size_t Test : withCases(Whole))
          Into[Test] = spread(Positions, Found[Test], IsAlive);
        dropKilled(Positions, Found[Whole], IsAlive);
        // Without a deadline there is just one batch, so the rows are final.
        if (!On.Workers.Deadline)
          if (llvm::Error Problem = deliverHeld(Whole, Mutants, Into))
            return Problem;
      }
    }
    return true;
  }

  static void dropKilled(llvm::ArrayRef<unsigned> Positions,
                         llvm::ArrayRef<Verdict> Cells,
                         llvm::BitVector &IsAlive) {
    for (const auto [Position, Cell] : llvm::zip_equal(Positions, Cells))
      if (isKill(Cell))
        IsAlive.reset(Position);
  }

  /// Makes a full row, with each verdict of \p Found at its place in
  /// \p Positions. A mutant that is already killed gets `NotRun`.
  static std::vector<Verdict> spread(llvm::ArrayRef<unsigned> Positions,
                                     llvm::ArrayRef<Verdict> Found,
                                     const llvm::BitVector &IsAlive) {
    std::vector Cells(IsAlive.size(), Verdict::NotRun);
    for (const auto [Position, Cell] : llvm::zip_equal(Positions, Found))
      if (IsAlive[Position])
        Cells[Position] = Cell;
    return Cells;
  }

  /// A number of mutants that would be done within \p Seconds even if each ran
  /// every test to its end.
  double firstBatchSize(double Seconds) const {
    double Suite = 0;
    for (const size_t Test : Tests)
      Suite += On.Surveyed.References[Test].Run.WallSeconds;
    return std::max(1.0, Seconds / (4 * Suite));
  }

  /// Judges batches of mutants on all the tests, until \p Deadline. A batch
  /// that the deadline cuts short is dropped: its kills are known sooner than
  /// its survivors, so it would bias the score. \p Order is left with the
  /// mutants that were judged.
  llvm::Error judgeUntil(Clock::time_point Deadline,
                         std::vector<unsigned> &Order, HeldRows &Into) {
    std::ranges::stable_sort(Order, {}, [&](unsigned Mutant) {
      return rankOf(keyDigest({On.Whole.Subject.Mutants[Mutant].Id}), Plan.Seed,
                    Draw::Count);
    });
    size_t Done = 0;
    double Size = firstBatchSize(-secondsSince(Deadline));
    while (Done < Order.size() && Size >= 1) {
      const auto Batch =
          llvm::MutableArrayRef(Order).drop_front(Done).take_front(
              static_cast<size_t>(Size));
      llvm::sort(Batch);
      const Clock::time_point Start = Clock::now();
      HeldRows Found;
      llvm::Expected<bool> Finished = judge(Batch, Found);
      if (!Finished)
        return Finished.takeError();
      // Start again if a test was set aside only now, since the fates of
      // earlier batches may rest on it.
      if (llvm::any_of(Into, [&](const auto &Row) {
            return Notes[Row.first].SetAside;
          })) {
        Into.clear();
        Done = 0;
        continue;
      }
      if (!*Finished)
        break;
      for (const auto &[Test, Cells] : Found)
        llvm::append_range(Into[Test], Cells);
      Done += Batch.size();
      // Aim the next batch at half of the time that is left, so that little is
      // lost at the end.
      Size *= std::min(4.0, -secondsSince(Deadline) / 2 / secondsSince(Start));
    }
    Order.resize(Done);
    return llvm::Error::success();
  }

  llvm::Error deliverHeld(size_t Whole, llvm::ArrayRef<unsigned> Mutants,
                          HeldRows &Held) {
    if (!Delivered.insert(Whole).second)
      return llvm::Error::success();
    for (const size_t Test : withCases(Whole))
      if (llvm::Error Problem =
              deliver(Test, Mutants, std::exchange(Held[Test], {})))
        return Problem;
    return llvm::Error::success();
  }

  llvm::Error hold() {
    std::vector<unsigned> Mutants = Plan.Mutants;
    HeldRows Held;
    const std::optional<Clock::time_point> Deadline = On.Workers.Deadline;
    if (llvm::Error Problem = Deadline ? judgeUntil(*Deadline, Mutants, Held)
                                       : judge(Mutants, Held).takeError())
      return Problem;
    for (const size_t Whole : Tests)
      if (llvm::Error Problem = deliverHeld(Whole, Mutants, Held))
        return Problem;
    return llvm::Error::success();
  }

  const JudgeContext &On;
  const MatrixPlan &Plan;
  const MatrixSink &Sink;
  const VariantMap Variants;
  /// The indices of the tests that take part and are not cases.
  const std::vector<size_t> Tests;
  std::vector<EngineUsage> Spent;
  /// By index among all tests. Only the entries of `Tests` are used.
  std::vector<Amendment> Notes;
  std::set<size_t> Delivered;
  std::optional<Progress> Shown;
};

} // namespace

llvm::Error fillMatrix(const JudgeContext &On, const MatrixPlan &Plan,
                       const MatrixSink &Sink) {
  return MatrixFiller(On, Plan, Sink).fill();
}

llvm::Error noTestRepeats() {
  return broken("no test gives the same result twice without any mutant",
                {"keep times, process ids and random numbers out of the "
                 "program's output"});
}

} // namespace fep
