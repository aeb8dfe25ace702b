#include "engine/Block.h"

#include "engine/ExecEngine.h"
#include "engine/ForkEngine.h"
#include "engine/SnapshotEngine.h"
#include "support/Packing.h"

namespace fep {
namespace {

/// A cell, as a worker sends it back.
struct Decision {
  Verdict Cell = Verdict::NotRun;
  Engine By = Engine::Exec;
  /// Why the first engine passed it on, if it did.
  Fallback Reason = Fallback::CannotFork;
};

using RunCounts = decltype(Effort::Runs);

/// Gives each engine in turn what is still open.
llvm::Expected<std::vector<Decision>>
decide(const Trial &On, std::vector<unsigned> Open, RunCounts &Runs) {
  static constexpr std::array Judges = {judgeBySnapshots, judgeByForking,
                                        judgeByExecuting};
  std::vector<Decision> Decisions(Open.size(), {.Reason = On.Base.Reason});
  for (auto Next = static_cast<size_t>(On.Base.Fastest);
       Next < Judges.size() && !Open.empty(); ++Next) {
    const auto By = static_cast<Engine>(Next);
    llvm::Expected<Rulings> Found = Judges[Next](On, Open);
    if (!Found)
      return Found.takeError();
    Runs[By] += Found->Runs;
    size_t Read = 0, Kept = 0;
    for (Decision &Each : Decisions) {
      if (Each.Cell != Verdict::NotRun)
        continue;
      const auto [Cell, Doubt] = Found->Each[Read];
      Each = {Cell, By, By == On.Program.Fastest ? Doubt : Each.Reason};
      Open[Kept] = Open[Read++];
      Kept += Cell == Verdict::NotRun;
    }
    Open.resize(Kept);
  }
  return Decisions;
}

class BlockJudge {
public:
  BlockJudge(const Bench &On, const RowMap &Rows, const Block &Cells,
             Progress &Shown, CellSink Sink)
      : On(On), Rows(Rows), Cells(Cells), Mutants(Cells.Mutants), Shown(Shown),
        Sink(Sink) {}

  llvm::Expected<bool> run() {
    for (const size_t Test : Cells.Tests)
      if (llvm::Error Problem = plan(Test))
        return Problem;
    if (llvm::Error Problem = runAll())
      return Problem;
    if (Answered == Jobs.size())
      if (llvm::Error Problem = retryExpired())
        return Problem;
    return JobsLeft.empty();
  }

private:
  struct Job {
    size_t Test, Part, Parts;

    /// This job's share of \p All.
    auto of(const auto &All) const {
      const size_t Begin = All.size() * Part / Parts;
      return llvm::ArrayRef(All.data() + Begin,
                            All.size() * (Part + 1) / Parts - Begin);
    }
  };

  /// What a test has to do, as positions in the block.
  struct Work {
    /// The mutants that could part on it.
    std::vector<size_t> Candidates;
    std::vector<Verdict> Known;
  };

  struct OpenRow {
    Work Task;
    Judged Found;
    /// The cells that the wall clock ended.
    std::set<size_t> Expired = {};
  };

  const Baseline &baseline(size_t Test) const {
    return On.Surveyed.Baselines[Test];
  }

  Work workOf(size_t Test) const {
    const llvm::BitVector Near = Rows.approached(baseline(Test));
    Work Task = {{}, Cells.Known ? Cells.Known(Test) : std::vector<Verdict>()};
    for (const auto [Position, Mutant] : llvm::enumerate(Mutants))
      if (Near[Mutant])
        Task.Candidates.push_back(Position);
    return Task;
  }

  Verdict known(const Work &Task, size_t Position) const {
    return Task.Known.empty() ? Verdict::NotRun : Task.Known[Mutants[Position]];
  }

  auto toRun(const Work &Task, const Job &Part) const {
    return llvm::make_filter_range(
        Part.of(Task.Candidates), [this, &Task](size_t Position) {
          return known(Task, Position) == Verdict::NotRun;
        });
  }

  /// With few tests, each is run in parts to keep the cores busy. The number
  /// depends neither on the cores nor on the shards, so that no verdict does.
  size_t partsOf(size_t Test, const Work &Task) const {
    // Each part costs one run of the original.
    const size_t LeastMutants = std::array<size_t, 3>{
        1024, 128, 8}[static_cast<size_t>(baseline(Test).Fastest)];
    return std::clamp<size_t>(Task.Candidates.size() / LeastMutants, 1,
                              llvm::divideCeil(EnoughTests, Cells.TestsInAll));
  }

  llvm::Error plan(size_t Test) {
    // Most often there is nothing to work out.
    const bool IsPlain = Cells.TestsInAll >= EnoughTests && !Cells.Known;
    const Work Task = IsPlain ? Work() : workOf(Test);
    bool IsOwn = false;
    for (Job Each = {Test, 0, partsOf(Test, Task)}; Each.Part < Each.Parts;
         ++Each.Part) {
      const bool HasPart = Cells.Share.has(Test + Each.Part);
      IsOwn |= HasPart;
      if (HasPart && (IsPlain || !toRun(Task, Each).empty())) {
        Jobs.push_back(Each);
        ++JobsLeft[Test];
      } else {
        Shown.skip(Each.of(Mutants).size());
      }
    }
    return IsOwn && !JobsLeft.contains(Test) ? Sink(Test, startRow(Test, Task))
                                             : llvm::Error::success();
  }

  Trial trial(Sandbox &Box, size_t Test, Trail &Left) const {
    return {Box, On.Program, Rows, On.Tests[Test], baseline(Test), Left};
  }

  llvm::Expected<std::string> judgePart(Sandbox &Box, const Job &Part) const {
    const Work Task = workOf(Part.Test);
    std::vector<unsigned> Chosen;
    for (const size_t Position : toRun(Task, Part))
      Chosen.push_back(Mutants[Position]);
    RunCounts Runs;
    Trail Left;
    auto Decisions =
        decide(trial(Box, Part.Test, Left), std::move(Chosen), Runs);
    if (!Decisions)
      return Decisions.takeError();
    return pack(Runs.Items, Left,
                std::string(reinterpret_cast<const char *>(Decisions->data()),
                            Decisions->size() * sizeof(Decision)));
  }

  llvm::Error runAll() {
    return runJobs(
        On.Workers, Jobs.size(),
        [&](Sandbox &Box, size_t Index) { return judgePart(Box, Jobs[Index]); },
        [&](size_t Index, llvm::StringRef Reply) {
          ++Answered;
          return receive(Jobs[Index], Reply);
        });
  }

  /// Holds the cells that are known, and what each other one is if its mutant
  /// never parts: how near it came.
  Judged startRow(size_t Test, const Work &Task) const {
    const llvm::BitVector Reached = Rows.reached(baseline(Test));
    const llvm::BitVector Executed =
        Rows.history(baseline(Test)).Covered[ComponentKind::Statement];
    std::vector<Verdict> Near;
    for (const unsigned Mutant : Mutants) {
      const auto Owner = On.Whole.Subject.Mutants[Mutant].Owner;
      Near.push_back(Reached[Mutant]             ? Verdict::Uninfected
                     : Owner && Executed[*Owner] ? Verdict::Bypassed
                                                 : Verdict::NotExecuted);
    }
    // The cells that need no run go with the first part.
    Judged Row = {Cells.Share.has(Test)
                      ? Near
                      : std::vector(Near.size(), Verdict::NotRun)};
    for (Job Each = {Test, 0, partsOf(Test, Task)}; Each.Part < Each.Parts;
         ++Each.Part) {
      const bool IsOwn = Cells.Share.has(Test + Each.Part);
      for (const size_t Position : Each.of(Task.Candidates)) {
        const Verdict Known = known(Task, Position);
        Row.Cells[Position] = !IsOwn                     ? Verdict::NotRun
                              : Known == Verdict::NotRun ? Near[Position]
                                                         : Known;
      }
    }
    return Row;
  }

  llvm::Error receive(const Job &Part, llvm::StringRef Reply) {
    const auto [Entry, IsNew] = Open.try_emplace(Part.Test);
    auto &[Task, Found, Expired] = Entry->second;
    if (IsNew) {
      Task = workOf(Part.Test);
      Found = startRow(Part.Test, Task);
    }
    RunCounts Runs;
    Trail Left;
    std::string Bytes;
    unpack(Reply, Runs.Items, Left, Bytes);
    Found.Spent.Runs += Runs;
    Found.Left += Left;
    const llvm::ArrayRef Decisions(reinterpret_cast<Decision *>(Bytes.data()),
                                   Bytes.size() / sizeof(Decision));
    for (const auto [Position, Made] :
         llvm::zip(toRun(Task, Part), Decisions)) {
      if (Made.Cell == Verdict::NotRun)
        Expired.insert(Position);
      if (Made.Cell != Verdict::Uninfected)
        Found.Cells[Position] = Made.Cell;
      else if (!isReached(Found.Cells[Position]))
        continue;
      ++Found.Spent.Cells[Made.By];
      Found.Spent.Fallbacks[Made.Reason] += Made.By != On.Program.Fastest;
    }
    Shown.advance(Part.of(Found.Cells).size());
    --JobsLeft[Part.Test];
    return deliverIfWhole(Part.Test);
  }

  llvm::Error deliverIfWhole(size_t Test) {
    if (JobsLeft[Test] > 0 || !Open[Test].Expired.empty())
      return llvm::Error::success();
    JobsLeft.erase(Test);
    return Sink(Test, std::move(Open.extract(Test).mapped().Found));
  }

  /// The wall clock counts only against a mutant that had the machine to
  /// itself.
  llvm::Error retryExpired() {
    std::vector<std::pair<size_t, size_t>> Expired;
    for (const auto &[Test, Row] : Open)
      for (const size_t Position : Row.Expired)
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
          Trail Left;
          llvm::Expected<Verdict> Found =
              judgeAlone(trial(Box, Test, Left), Mutants[Position]);
          if (!Found)
            return Found.takeError();
          return pack(*Found, Left);
        },
        [&](size_t Index, llvm::StringRef Reply) {
          Retried.advance();
          const auto [Test, Position] = Expired[Index];
          Verdict Cell = Verdict::NotRun;
          Trail Left;
          unpack(Reply, Cell, Left);
          OpenRow &Row = Open[Test];
          Row.Found.Cells[Position] =
              Cell == Verdict::NotRun ? Verdict::TimedOut : Cell;
          Row.Found.Left += Left;
          Row.Expired.erase(Position);
          return deliverIfWhole(Test);
        });
  }

  const Bench &On;
  const RowMap &Rows;
  const Block &Cells;
  llvm::ArrayRef<unsigned> Mutants;
  Progress &Shown;
  CellSink Sink;
  std::vector<Job> Jobs;
  size_t Answered = 0;
  /// For each test that has had jobs and is not delivered.
  std::map<size_t, size_t> JobsLeft;
  /// Those of them that have had an answer.
  std::map<size_t, OpenRow> Open;
};

} // namespace

llvm::Expected<bool> judgeBlock(const Bench &On, const RowMap &Rows,
                                const Block &Cells, Progress &Shown,
                                CellSink Sink) {
  return BlockJudge(On, Rows, Cells, Shown, Sink).run();
}

} // namespace fep
