#include "engine/Block.h"

#include "engine/Forecasts.h"
#include "support/Clock.h"
#include "llvm/ADT/Sequence.h"
#include <numeric>

namespace fep {

namespace {

class BlockJudge {
public:
  BlockJudge(const JudgeContext &On, const VariantMap &Variants,
             const Block &Cells, Progress &Shown, JudgedSink Sink)
      : On(On), Variants(Variants), Cells(Cells), Mutants(Cells.Mutants),
        Shown(Shown), Sink(Sink) {}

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

    /// The slice of the list \p All that belongs to this job's part.
    auto of(const auto &All) const {
      const size_t Begin = All.size() * Part / Parts;
      return llvm::ArrayRef(All.data() + Begin,
                            All.size() * (Part + 1) / Parts - Begin);
    }
  };

  /// What there is to do for one test.
  struct Work {
    /// The positions of the mutants that could part from the original on the
    /// test.
    std::vector<size_t> Candidates;
    std::vector<Verdict> Known;
  };

  struct OpenTest {
    Work Task;
    Judged Found;
    /// The positions of the mutants that the wall clock stopped. They are run
    /// again at the end.
    std::set<size_t> Expired = {};
  };

  const ReferenceRun &referenceOf(size_t Test) const {
    return On.Surveyed.References[Test];
  }

  Work workOf(size_t Test) const {
    if (Cells.Only)
      return {Cells.Only->at(Test), {}};
    const llvm::BitVector Near = Variants.approached(referenceOf(Test));
    Work Task;
    if (Cells.Known)
      Task.Known = Cells.Known(Test);
    for (const auto [Position, Mutant] : llvm::enumerate(Mutants))
      if (Near[Mutant])
        Task.Candidates.push_back(Position);
    return Task;
  }

  Verdict known(llvm::ArrayRef<Verdict> Row, size_t Position) const {
    return Row.empty() ? Verdict::NotRun : Row[Mutants[Position]];
  }

  std::vector<size_t> toRun(const Work &Task, const Job &Part) const {
    std::vector<size_t> Positions = Part.of(Task.Candidates);
    if (!Task.Known.empty())
      llvm::erase_if(Positions, [&](size_t Position) {
        return known(Task.Known, Position) != Verdict::NotRun;
      });
    return Positions;
  }

  /// With few tests, each is divided into parts to keep the cores busy. The
  /// number of parts depends neither on the cores nor on the shards, so that no
  /// verdict does.
  size_t partsOf(size_t Test, const Work &Task) const {
    // Each part costs one run of the original. So a part needs at least this
    // many mutants, for the snapshot, fork and exec engines. In a long test,
    // each mutant outweighs the start of a process.
    constexpr uint64_t ShortTestSteps = 100'000, LeastInLongTest = 4;
    const size_t Count = Task.Candidates.size();
    const size_t MostParts = llvm::divideCeil(EnoughTests, Cells.TestsInAll);
    // Each of these cells takes far longer than the original does. But mutants
    // that hang in the same way share their run only within a part.
    constexpr size_t FewLongCells = 8;
    if (On.Program.GivesRoom)
      return std::clamp<size_t>(
          std::max(std::min(Count, FewLongCells), Count / FewLongCells), 1,
          MostParts);
    const ReferenceRun &Reference = referenceOf(Test);
    const Engine Sharing = mayForecast(On.Program, On.Tests[Test], Reference)
                               ? Engine::Snapshot
                               : Reference.Fastest;
    const uint64_t Usual =
        std::array<uint64_t, 3>{1024, 128, 8}[static_cast<size_t>(Sharing)];
    const uint64_t LeastMutants = std::clamp(
        Usual * ShortTestSteps / (Reference.Steps + 1), LeastInLongTest, Usual);
    size_t Parts = Count / LeastMutants;
    // A portion of a long run follows the clock anyway. It must not leave cores
    // idle while each of its mutants may cost a run of a script.
    if (Cells.Only && Reference.Fastest == Engine::Exec)
      Parts =
          std::max(Parts, std::min<size_t>(Count / 2,
                                           llvm::divideCeil(On.Workers.Count,
                                                            Cells.TestsInAll)));
    return std::clamp<size_t>(Parts, 1, MostParts);
  }

  llvm::Error plan(size_t Test) {
    if (Cells.RunsNothing)
      return Sink(start(Test, workOf(Test)));
    // In the usual case the test is one job with no known cells, and its
    // candidates need not be listed here.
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
        Shown.skip(progressOf(Each));
      }
    }
    return IsOwn && !JobsLeft.contains(Test) ? Sink(start(Test, Task))
                                             : llvm::Error::success();
  }

  size_t progressOf(const Job &Part) const {
    return Cells.Only ? Part.of(Cells.Only->at(Part.Test)).size()
                      : Part.of(Mutants).size();
  }

  llvm::Expected<std::string> judge(Sandbox &Box, const JudgeContext &With,
                                    size_t Test,
                                    llvm::ArrayRef<size_t> Positions) const {
    std::vector<unsigned> Chosen;
    for (const size_t Position : Positions)
      Chosen.push_back(Mutants[Position]);
    const Clock::time_point Start = Clock::now();
    llvm::Expected<Decisions> Made = decide(Box, With, Variants, Test, Chosen);
    if (!Made)
      return Made.takeError();
    Made->Seconds = secondsSince(Start);
    return Made->encode();
  }

  llvm::Error runAll() {
    return runJobs(
        On.Workers, Jobs.size(),
        [&](Sandbox &Box, size_t Index) {
          const Job &Part = Jobs[Index];
          return judge(Box, On, Part.Test, toRun(workOf(Part.Test), Part));
        },
        [&](size_t Index, llvm::StringRef Reply) {
          ++Answered;
          return receive(Jobs[Index], Reply);
        });
  }

  /// For each mutant, the verdict that holds if it never parts from the
  /// original. The verdict says how near the test came to the mutant's code.
  std::vector<Verdict> nearness(size_t Test) const {
    const llvm::BitVector Reached = Variants.reached(referenceOf(Test));
    const llvm::BitVector Executed =
        Variants.history(referenceOf(Test)).Covered[ComponentKind::Statement];
    std::vector<Verdict> Near;
    for (const unsigned Mutant : Mutants) {
      const auto Owner = On.Whole.Subject.Mutants[Mutant].Owner;
      Near.push_back(Reached[Mutant]             ? Verdict::Uninfected
                     : Owner && Executed[*Owner] ? Verdict::Bypassed
                                                 : Verdict::NotExecuted);
    }
    return Near;
  }

  /// The first state of the row of \p Own, which is \p Test or one of its
  /// cases. A known cell has its verdict, and the others have their `nearness`.
  JudgedRow startRow(size_t Test, const Work &Task, size_t Own) const {
    const std::vector<Verdict> Near = nearness(Own);
    const std::vector<Verdict> Known =
        Task.Known.empty() || Own == Test ? Task.Known : Cells.Known(Own);
    // The cells that need no run belong to the shard that has the first part.
    JudgedRow Row = {Own, Cells.Share.has(Test)
                              ? Near
                              : std::vector(Near.size(), Verdict::NotRun)};
    for (Job Each = {Test, 0, partsOf(Test, Task)}; Each.Part < Each.Parts;
         ++Each.Part) {
      const bool IsOwn = Cells.Share.has(Test + Each.Part);
      for (const size_t Position : Each.of(Task.Candidates))
        if (IsOwn && known(Task.Known, Position) != Verdict::NotRun)
          Row.Cells[Position] = known(Known, Position);
        else
          Row.Cells[Position] =
              IsOwn && !Cells.RunsNothing ? Near[Position] : Verdict::NotRun;
    }
    return Row;
  }

  Judged start(size_t Test, const Work &Task) const {
    Judged Found = {{startRow(Test, Task, Test)}};
    for (const size_t Case : referenceOf(Test).Cases)
      Found.Rows.push_back(startRow(Test, Task, Case));
    return Found;
  }

  void enter(JudgedRow &Row, size_t Position, Verdict Found,
             const Decision &Whole) const {
    Verdict &Cell = Row.Cells[Position];
    // A case that the run never got to becomes `NotRun`. But if the case would
    // not have reached the mutant anyway, its cell stays as it is.
    if (Found >= Verdict::Survived ||
        (Found == Verdict::NotRun && isReached(Cell)))
      Cell = Found;
    if (isReached(Cell)) {
      ++Row.Spent.Cells[Whole.By];
      Row.Spent.Fallbacks[Whole.Reason] += Whole.By != On.Program.Fastest;
    }
  }

  void enter(OpenTest &Into, llvm::ArrayRef<size_t> Positions,
             const Decisions &Made) const {
    Judged &Found = Into.Found;
    Found.Rows.front().Spent.Runs += Made.Runs;
    Found.Rows.front().Spent.Seconds += Made.Seconds;
    Found.Dependencies += Made.Dependencies;
    Found.OriginalVaries |= Made.OriginalVaries;
    Found.DiscardsCases |= Made.DiscardsCases;
    for (const auto [Index, Position, Whole] :
         llvm::enumerate(Positions, Made.Each)) {
      if (Whole.Cell == Verdict::NotRun) {
        Into.Expired.insert(Position);
        continue;
      }
      if (Whole.IsEndless)
        Found.Endless.push_back(Position);
      if (Whole.IsTimeless)
        Found.Timeless.push_back(Position);
      if (Whole.IsStalled)
        Found.Stalled.push_back(Position);
      enter(Found.Rows.front(), Position, Whole.Cell, Whole);
      for (auto [Row, OfCase] :
           llvm::zip_equal(llvm::drop_begin(Found.Rows), Made.OfCases))
        enter(Row, Position, OfCase[Index], Whole);
    }
  }

  llvm::Error receive(const Job &Part, llvm::StringRef Reply) {
    const auto [Entry, IsNew] = Open.try_emplace(Part.Test);
    OpenTest &Test = Entry->second;
    if (IsNew) {
      Test.Task = workOf(Part.Test);
      Test.Found = start(Part.Test, Test.Task);
    }
    enter(Test, toRun(Test.Task, Part), Decisions::decode(Reply));
    Shown.advance(progressOf(Part));
    --JobsLeft[Part.Test];
    return deliverIfWhole(Part.Test);
  }

  llvm::Error deliverIfWhole(size_t Test) {
    if (JobsLeft[Test] > 0 || !Open[Test].Expired.empty())
      return llvm::Error::success();
    JobsLeft.erase(Test);
    return Sink(std::move(Open.extract(Test).mapped().Found));
  }

  /// Runs the mutants that the wall clock stopped again, one at a time. The
  /// clock may kill only a mutant that had the machine to itself.
  llvm::Error retryExpired() {
    std::vector<std::pair<size_t, size_t>> Expired;
    for (const auto &[Test, Row] : Open)
      for (const size_t Position : Row.Expired)
        Expired.emplace_back(Test, Position);
    if (Expired.empty())
      return llvm::Error::success();
    Progress Retried("Retrying stuck mutants", Expired.size(), "cells");
    Target Strict = On.Program;
    Strict.Fastest = Engine::Exec;
    Strict.TrustsClock = true;
    JudgeContext Alone = {Strict, On.Tests, On.Surveyed, On.Whole, On.Workers};
    Alone.Workers.Count = 1;
    return runJobs(
        Alone.Workers, Expired.size(),
        [&](Sandbox &Box, size_t Index) {
          return judge(Box, Alone, Expired[Index].first, Expired[Index].second);
        },
        [&](size_t Index, llvm::StringRef Reply) {
          Retried.advance();
          const auto [Test, Position] = Expired[Index];
          Decisions Made = Decisions::decode(Reply);
          Made.Runs = {};
          if (referenceOf(Test).Fastest == On.Program.Fastest)
            Made.Each.front().Reason = Fallback::Stuck;
          Open[Test].Expired.erase(Position);
          enter(Open[Test], Position, Made);
          return deliverIfWhole(Test);
        });
  }

  const JudgeContext &On;
  const VariantMap &Variants;
  const Block &Cells;
  llvm::ArrayRef<unsigned> Mutants;
  Progress &Shown;
  JudgedSink Sink;
  std::vector<Job> Jobs;
  size_t Answered = 0;

  /// The number of unanswered jobs, for each test that was given jobs and has
  /// not yet gone to the sink.
  std::map<size_t, size_t> JobsLeft;
  /// The results so far of the tests in `JobsLeft` that have had an answer.
  std::map<size_t, OpenTest> Open;
};

} // namespace

llvm::Expected<bool> judgeBlock(const JudgeContext &On,
                                const VariantMap &Variants, const Block &Cells,
                                Progress &Shown, JudgedSink Sink) {
  return BlockJudge(On, Variants, Cells, Shown, Sink).run();
}

std::vector<size_t> wholeTestsOf(const JudgeContext &On) {
  std::vector<size_t> Whole;
  for (const auto &[Index, T] : llvm::enumerate(On.Tests))
    if (!T.CaseOf && On.Surveyed.References[Index].takesPart())
      Whole.push_back(Index);
  return Whole;
}

} // namespace fep
