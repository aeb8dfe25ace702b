#include "engine/Block.h"

#include "engine/ExecEngine.h"
#include "engine/ForkEngine.h"

namespace fep {
namespace {

class BlockJudge {
public:
  BlockJudge(const Bench &On, const RowMap &Rows, const Block &Cells,
             Progress &Shown, CellSink Sink)
      : On(On), Rows(Rows), Mutants(Cells.Mutants), Shown(Shown), Sink(Sink),
        TestsLeft(Cells.Tests.size()) {
    for (const size_t Test : Cells.Tests)
      for (size_t Part = 0, Parts = partsOf(Test); Part < Parts; ++Part)
        Jobs.push_back({Test, Part, Parts});
  }

  llvm::Expected<bool> run() {
    if (llvm::Error Problem = runAll())
      return Problem;
    if (Answered == Jobs.size())
      if (llvm::Error Problem = retryExpired())
        return Problem;
    return TestsLeft == 0;
  }

private:
  struct Job {
    size_t Test, Part, Parts;

    /// This job's share of \p All.
    template <typename T>
    llvm::ArrayRef<T> of(const std::vector<T> &All) const {
      const size_t Begin = All.size() * Part / Parts;
      return {All.data() + Begin, All.size() * (Part + 1) / Parts - Begin};
    }
  };

  struct OpenRow {
    std::vector<Verdict> Cells;
    std::vector<size_t> Candidates;
    size_t PartsDone = 0;
  };

  const Baseline &baseline(size_t Test) const {
    return On.Surveyed.Baselines[Test];
  }

  /// The positions in the block of the mutants that could part on \p Test.
  std::vector<size_t> candidatesOf(size_t Test) const {
    const llvm::BitVector Near = Rows.approached(baseline(Test));
    std::vector<size_t> Positions;
    for (const auto [Position, Mutant] : llvm::enumerate(Mutants))
      if (Near[Mutant])
        Positions.push_back(Position);
    return Positions;
  }

  /// With few tests, each is run in parts to keep the cores busy. The number
  /// does not depend on the cores, so that no verdict does.
  size_t partsOf(size_t Test) const {
    constexpr size_t EnoughJobs = 64;
    if (TestsLeft >= EnoughJobs)
      return 1;
    // Each part costs one run of the original.
    const size_t LeastMutants = baseline(Test).CanSplit ? 128 : 8;
    return std::clamp<size_t>(candidatesOf(Test).size() / LeastMutants, 1,
                              llvm::divideCeil(EnoughJobs, TestsLeft));
  }

  Trial trial(Sandbox &Box, size_t Test) const {
    return {Box, On.Program, Rows, On.Tests[Test], baseline(Test)};
  }

  llvm::Expected<std::vector<Verdict>> judgePart(Sandbox &Box,
                                                 const Job &Work) const {
    const Trial Try = trial(Box, Work.Test);
    const std::vector<size_t> Candidates = candidatesOf(Work.Test);
    std::vector<unsigned> Chosen;
    for (const size_t Position : Work.of(Candidates))
      Chosen.push_back(Mutants[Position]);
    std::vector Verdicts(Chosen.size(), Verdict::NotRun);
    if (On.MayFork && Try.Base.CanSplit && !Chosen.empty())
      if (llvm::Error Problem = judgeByForking(Try, Chosen).moveInto(Verdicts))
        return Problem;

    std::vector<unsigned> Left;
    for (const auto [Mutant, Cell] : llvm::zip_equal(Chosen, Verdicts))
      if (Cell == Verdict::NotRun)
        Left.push_back(Mutant);
    if (Left.empty())
      return Verdicts;
    auto Rest = judgeByExecuting(Try, Left);
    if (!Rest)
      return Rest.takeError();
    auto Next = Rest->begin();
    for (Verdict &Cell : Verdicts)
      if (Cell == Verdict::NotRun)
        Cell = *Next++;
    return Verdicts;
  }

  llvm::Error runAll() {
    return runJobs(
        On.Workers, Jobs.size(),
        [&](Sandbox &Box, size_t Index) -> llvm::Expected<std::string> {
          auto Verdicts = judgePart(Box, Jobs[Index]);
          if (!Verdicts)
            return Verdicts.takeError();
          return std::string(reinterpret_cast<const char *>(Verdicts->data()),
                             Verdicts->size());
        },
        [&](size_t Index, llvm::StringRef Reply) {
          ++Answered;
          return receive(Jobs[Index], Reply);
        });
  }

  /// Holds what each cell is if its mutant never parts: how near it came.
  OpenRow startRow(size_t Test) const {
    const llvm::BitVector Reached = Rows.reached(baseline(Test));
    const llvm::BitVector Executed =
        Rows.history(baseline(Test)).Covered[Criterion::Statement];
    OpenRow Row = {{}, candidatesOf(Test)};
    for (const unsigned Mutant : Mutants) {
      const auto Owner = On.Whole.Subject.Mutants[Mutant].Owner;
      Row.Cells.push_back(Reached[Mutant]             ? Verdict::Uninfected
                          : Owner && Executed[*Owner] ? Verdict::Bypassed
                                                      : Verdict::NotExecuted);
    }
    return Row;
  }

  llvm::Error receive(const Job &Work, llvm::StringRef Reply) {
    if (!Open.contains(Work.Test))
      Open[Work.Test] = startRow(Work.Test);
    OpenRow &Row = Open[Work.Test];
    Shown.advance(Work.of(Row.Cells).size());
    for (const auto [Position, Byte] :
         llvm::zip_equal(Work.of(Row.Candidates), Reply))
      if (const auto Cell = static_cast<Verdict>(Byte);
          Cell != Verdict::Uninfected)
        Row.Cells[Position] = Cell;
    return ++Row.PartsDone == Work.Parts ? deliverIfWhole(Work.Test)
                                         : llvm::Error::success();
  }

  llvm::Error deliverIfWhole(size_t Test) {
    if (llvm::is_contained(Open[Test].Cells, Verdict::NotRun))
      return llvm::Error::success();
    --TestsLeft;
    return Sink(Test, std::move(Open.extract(Test).mapped().Cells));
  }

  /// The wall clock counts only against a mutant that had the machine to
  /// itself.
  llvm::Error retryExpired() {
    std::vector<std::pair<size_t, size_t>> Expired;
    for (const auto &[Test, Row] : Open)
      for (const size_t Position : Row.Candidates)
        if (Row.Cells[Position] == Verdict::NotRun)
          Expired.emplace_back(Test, Position);
    if (Expired.empty())
      return llvm::Error::success();

    Progress Retried("Retrying stuck mutants", Expired.size(), "cells");
    WorkerSetup Alone = On.Workers;
    Alone.Count = 1;
    return runJobs(
        Alone, Expired.size(),
        [&](Sandbox &Box, size_t Index) -> llvm::Expected<std::string> {
          const auto [Test, Position] = Expired[Index];
          llvm::Expected<Verdict> Found =
              judgeAlone(trial(Box, Test), Mutants[Position]);
          if (!Found)
            return Found.takeError();
          return std::string(1, static_cast<char>(*Found));
        },
        [&](size_t Index, llvm::StringRef Reply) {
          Retried.advance();
          const auto [Test, Position] = Expired[Index];
          const auto Found = static_cast<Verdict>(Reply.front());
          Open[Test].Cells[Position] =
              Found == Verdict::NotRun ? Verdict::TimedOut : Found;
          return deliverIfWhole(Test);
        });
  }

  const Bench &On;
  const RowMap &Rows;
  llvm::ArrayRef<unsigned> Mutants;
  Progress &Shown;
  CellSink Sink;
  size_t TestsLeft;
  std::vector<Job> Jobs;
  size_t Answered = 0;
  /// The tests that still lack parts, or have cells to retry.
  std::map<size_t, OpenRow> Open;
};

} // namespace

llvm::Expected<bool> judgeBlock(const Bench &On, const RowMap &Rows,
                                const Block &Cells, Progress &Shown,
                                CellSink Sink) {
  return BlockJudge(On, Rows, Cells, Shown, Sink).run();
}

} // namespace fep
