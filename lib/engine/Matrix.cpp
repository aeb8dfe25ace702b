#include "engine/Matrix.h"

#include "model/Sampling.h"
#include "support/Clock.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {
namespace {

class MatrixFiller {
public:
  MatrixFiller(const Bench &On, const MatrixPlan &Plan, RowSink Sink)
      : On(On), Plan(Plan), Sink(Sink), Rows(On.Surveyed, On.Whole),
        Tests(testsInOrder()), Spent(On.Tests.size()), Trails(On.Tests.size()),
        Shown("Running mutants", Plan.Mutants.size() * Tests.size(), "cells") {}

  llvm::Error fill() {
    for (size_t Test = 0; Test < On.Tests.size(); ++Test)
      if (!On.Surveyed.Baselines[Test].SetAside.empty() && Plan.Share.has(Test))
        if (llvm::Error Problem = deliver(Test, {}, {}))
          return Problem;
    if (On.Workers.Deadline)
      return fillUntil(*On.Workers.Deadline);
    return judge(Plan.Mutants,
                 [&](size_t Test, const std::vector<Verdict> &Cells) {
                   return deliver(Test, Plan.Mutants, Cells);
                 })
        .takeError();
  }

private:
  using Taker =
      llvm::function_ref<llvm::Error(size_t Test, std::vector<Verdict> Cells)>;

  std::vector<size_t> testsInOrder() const {
    std::vector<size_t> Order;
    llvm::BitVector HasCases(On.Tests.size());
    for (const auto &[Index, T] : llvm::enumerate(On.Tests)) {
      if (On.Surveyed.Baselines[Index].SetAside.empty())
        Order.push_back(Index);
      if (T.CaseOf)
        HasCases.set(*T.CaseOf);
    }
    if (Plan.StopsAtFirstKill)
      std::ranges::stable_sort(Order, {}, [&](size_t Test) {
        return std::pair(HasCases.test(Test),
                         On.Surveyed.Baselines[Test].Steps);
      });
    return Order;
  }

  llvm::Error deliver(size_t Test, llvm::ArrayRef<unsigned> Mutants,
                      llvm::ArrayRef<Verdict> Cells) {
    std::vector Row(On.Whole.Subject.Mutants.size(), Verdict::NotRun);
    for (const auto [Mutant, Cell] : llvm::zip_equal(Mutants, Cells))
      Row[Mutant] = Cell;
    History Past = Rows.history(On.Surveyed.Baselines[Test]);
    Past.Spent = Spent[Test];
    return Sink(Test, std::move(Past), Row, std::exchange(Trails[Test], {}));
  }

  llvm::Expected<bool> judgeAll(const Block &Cells, Taker Take) {
    return judgeBlock(On, Rows, Cells, Shown, [&](size_t Test, Judged Found) {
      Spent[Test] += Found.Spent;
      Trails[Test] += Found.Left;
      return Take(Test, std::move(Found.Cells));
    });
  }

  llvm::Expected<bool> judge(llvm::ArrayRef<unsigned> Mutants, Taker Take) {
    return Plan.StopsAtFirstKill ? judgeUntilKilled(Mutants, Take)
                                 : judgeAll({Tests, Mutants, On.Tests.size(),
                                             Plan.Known, Plan.Share},
                                            Take);
  }

  /// Tests run in waves, which grow as kills become rare.
  llvm::Expected<bool> judgeUntilKilled(llvm::ArrayRef<unsigned> Mutants,
                                        Taker Take) {
    llvm::BitVector IsAlive(Mutants.size(), true);
    for (size_t Done = 0; Done < Tests.size();) {
      const auto Wave =
          llvm::ArrayRef(Tests).drop_front(Done).take_front(1 + Done / 4);
      Done += Wave.size();
      const llvm::SmallVector<unsigned> Positions(IsAlive.set_bits());
      std::vector<unsigned> Alive;
      for (const unsigned Position : Positions)
        Alive.push_back(Mutants[Position]);
      Shown.advance((Mutants.size() - Alive.size()) * Wave.size());

      std::map<size_t, std::vector<Verdict>> Found;
      auto IsWhole = judgeAll({Wave, Alive, Wave.size(), Plan.Known},
                              [&](size_t Test, std::vector<Verdict> Cells) {
                                Found[Test] = std::move(Cells);
                                return llvm::Error::success();
                              });
      if (!IsWhole || !*IsWhole)
        return IsWhole;
      for (const size_t Test : Wave)
        if (llvm::Error Problem =
                Take(Test, upToKills(Positions, Found[Test], IsAlive)))
          return Problem;
    }
    return true;
  }

  /// Spreads \p Found to its \p Positions, for the mutants that still live.
  static std::vector<Verdict> upToKills(llvm::ArrayRef<unsigned> Positions,
                                        llvm::ArrayRef<Verdict> Found,
                                        llvm::BitVector &IsAlive) {
    std::vector Cells(IsAlive.size(), Verdict::NotRun);
    for (const auto [Position, Cell] : llvm::zip_equal(Positions, Found))
      if (IsAlive[Position]) {
        Cells[Position] = Cell;
        IsAlive[Position] = !isKill(Cell);
      }
    return Cells;
  }

  /// Small enough to end in time if each mutant ran every test to its end.
  double firstBatchSize(double Seconds) const {
    double Suite = 0;
    for (const size_t Test : Tests)
      Suite += On.Surveyed.Baselines[Test].Run.WallSeconds;
    return std::max(1.0, Seconds / (4 * Suite));
  }

  /// Batches of mutants meet all the tests. One that the deadline cuts short is
  /// dropped, since its kills would be known sooner than its survivors.
  llvm::Error fillUntil(Clock::time_point Deadline) {
    std::vector<unsigned> Order = Plan.Mutants;
    std::ranges::stable_sort(Order, {}, [&](unsigned Mutant) {
      return rankOf(keyDigest({On.Whole.Subject.Mutants[Mutant].Id}), Plan.Seed,
                    Draw::Count);
    });
    std::vector<std::vector<Verdict>> Found(On.Tests.size());
    size_t Done = 0;
    double Size = firstBatchSize(-secondsSince(Deadline));
    while (Done < Order.size() && Size >= 1) {
      const auto Batch =
          llvm::MutableArrayRef(Order).drop_front(Done).take_front(
              static_cast<size_t>(Size));
      llvm::sort(Batch);
      const Clock::time_point Start = Clock::now();
      auto IsWhole =
          judge(Batch, [&](size_t Test, const std::vector<Verdict> &Cells) {
            llvm::append_range(Found[Test], Cells);
            return llvm::Error::success();
          });
      if (!IsWhole)
        return IsWhole.takeError();
      if (!*IsWhole)
        break;
      Done += Batch.size();
      // Half of the time that is left, so that little is lost at the end.
      Size *= std::min(4.0, -secondsSince(Deadline) / 2 / secondsSince(Start));
    }
    for (const size_t Test : Tests)
      if (llvm::Error Problem =
              deliver(Test, llvm::ArrayRef(Order).take_front(Done),
                      llvm::ArrayRef(Found[Test]).take_front(Done)))
        return Problem;
    return llvm::Error::success();
  }

  const Bench &On;
  const MatrixPlan &Plan;
  RowSink Sink;
  const RowMap Rows;
  /// Those that take part.
  const std::vector<size_t> Tests;
  std::vector<Effort> Spent;
  std::vector<Trail> Trails;
  Progress Shown;
};

} // namespace

llvm::Error fillMatrix(const Bench &On, const MatrixPlan &Plan, RowSink Sink) {
  return MatrixFiller(On, Plan, Sink).fill();
}

} // namespace fep
