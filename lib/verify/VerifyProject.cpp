#include "model/Rendering.h"
#include "verify/Evidence.h"
#include "verify/MutantColumn.h"
#include "verify/ProjectTrials.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"
#include <deque>
#include <fmt/core.h>

namespace fep {
namespace {

/// Each copy of the project costs a whole build, which does not pay for fewer
/// mutants than this.
constexpr size_t MutantsPerCopy = 8;

/// One mutant's stored verdicts, held against a trial.
struct CheckedMutant {
  const MutantColumn *Stored = nullptr;
  std::vector<CheckedCell> Cells;
  /// None if the run has left it open.
  std::optional<CheckedCell> Fate;

  bool agrees() const {
    return count(Cells, Agreement::Wrong) == 0 &&
           (!Fate || Fate->Class == Agreement::Agree);
  }
};

/// A runner says whether a test has failed, and not how.
CheckedCell check(const MutantColumn &Stored, std::optional<size_t> Test,
                  Verdict StandAlone) {
  const Verdict Cell = Test ? Stored.ByTest[*Test] : Stored.Fate;
  Agreement Class = Agreement::Wrong;
  if (StandAlone != Verdict::NotRun && isKill(Cell) == isKill(StandAlone))
    Class = Agreement::Agree;
  else if (Test && Cell == Verdict::TimedOut)
    Class = Agreement::Budget;
  return {Stored.Change, Test, Cell, StandAlone, Class, {}};
}

/// \p JudgesBuild is false if a mutant that breaks the build has no fate.
CheckedMutant compare(const MutantColumn &Stored, const TrialResult &Trial,
                      bool JudgesBuild) {
  CheckedMutant Result = {&Stored, {}, {}};
  for (const auto &[Test, Cell] : Trial.ByTest)
    if (Stored.ByTest[Test] != Verdict::NotRun)
      Result.Cells.push_back(check(Stored, Test, Cell));
  const bool BreaksBuild = isKill(Trial.Whole) && !Trial.BuildError.empty();
  if (Stored.Fate != Verdict::NotRun && (JudgesBuild || !BreaksBuild)) {
    Result.Fate = check(Stored, std::nullopt, Trial.Whole);
    Result.Fate->Evidence = Trial.BuildError;
  }
  return Result;
}

/// A result counts as differing only if it does so both times.
void keepWhatAgreed(const CheckedMutant &First, CheckedMutant &Second) {
  for (const CheckedCell &Earlier : First.Cells)
    if (const auto Later = std::ranges::find(Second.Cells, Earlier.TestIndex,
                                             &CheckedCell::TestIndex);
        Later != Second.Cells.end() && Earlier.Class == Agreement::Agree)
      *Later = Earlier;
  if (First.Fate && First.Fate->Class == Agreement::Agree)
    Second.Fate = First.Fate;
}

class ProjectVerifier {
public:
  ProjectVerifier(const Results &Stored, llvm::ArrayRef<MutantColumn> Columns)
      : Stored(Stored), Columns(Columns), Compared(Columns.size()) {}

  llvm::Expected<Verification> run(const ScratchFolder &Scratch,
                                   unsigned Jobs) {
    const size_t Count =
        std::clamp<size_t>(Columns.size() / MutantsPerCopy, 1, Jobs);
    for (size_t Number = 0; Number < Count; ++Number)
      Copies.emplace_back(Stored, Scratch.path(fmt::format("{:03}", Number)),
                          Jobs / Count);
    if (llvm::Error Problem = tryAll())
      return Problem;
    if (llvm::Error Problem = tryDifferingAgain())
      return Problem;
    if (llvm::Error Problem = excuseUndefined())
      return Problem;
    Verification Result = {{}, {}, Copies.front().testCommand()};
    for (const CheckedMutant &Each : Compared) {
      llvm::append_range(Result.Cells, Each.Cells);
      if (Each.Fate)
        Result.Fates.push_back(*Each.Fate);
    }
    return Result;
  }

private:
  llvm::Expected<TrialResult> tryMutant(ProjectTrials &Copy, const Mutant &M,
                                        TrialOptions How = {}) const {
    return Copy.run(renderStandAlone(Stored.Subject, M), How);
  }

  llvm::Error tryAll() {
    Progress Shown("Checking stand-alone", Columns.size(), "mutants");
    std::atomic<size_t> Next = 0;
    const auto Work = [&](ProjectTrials &Copy) -> llvm::Error {
      if (llvm::Error Problem = Copy.setUp())
        return Problem;
      for (size_t Index = Next++; Index < Columns.size(); Index = Next++) {
        auto Trial = tryMutant(Copy, *Columns[Index].Change);
        if (!Trial)
          return Trial.takeError();
        Compared[Index] = compare(Columns[Index], *Trial, JudgesBuild);
        Shown.advance();
      }
      return llvm::Error::success();
    };
    llvm::Error First = llvm::Error::success();
    std::mutex FirstMutex;
    llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Copies.size()));
    for (ProjectTrials &Copy : Copies)
      Threads.async([&] {
        llvm::Error Problem = Work(Copy);
        if (!Problem)
          return;
        Next = Columns.size();
        const std::lock_guard Lock(FirstMutex);
        if (First)
          llvm::consumeError(std::move(Problem));
        else
          First = std::move(Problem);
      });
    Threads.wait();
    return First;
  }

  /// Tries again each mutant that differs. They run one at a time, so that no
  /// other trial can cause the difference.
  llvm::Error tryDifferingAgain() {
    Progress Shown(
        "Trying again",
        llvm::count_if(Compared, std::not_fn(&CheckedMutant::agrees)),
        "mutants");
    for (CheckedMutant &Each : Compared) {
      if (Each.agrees())
        continue;
      auto Trial =
          tryMutant(Copies.front(), *Each.Stored->Change, {.IsThorough = true});
      if (!Trial)
        return Trial.takeError();
      const CheckedMutant First =
          std::exchange(Each, compare(*Each.Stored, *Trial, JudgesBuild));
      keepWhatAgreed(First, Each);
      Shown.advance();
    }
    return llvm::Error::success();
  }

  /// The cells that make the fate of \p Each differ, if it does.
  static std::vector<CheckedCell *> causesOfFate(CheckedMutant &Each) {
    std::vector<CheckedCell *> Causes;
    if (Each.Fate && Each.Fate->Class == Agreement::Wrong)
      for (CheckedCell &Cell : Each.Cells)
        if (isKill(Cell.Stored) != isKill(Cell.StandAlone))
          Causes.push_back(&Cell);
    return Causes;
  }

  /// The cells that differ and still need an excuse. A fate is among them only
  /// where no test's result accounts for it.
  std::vector<CheckedCell *> unexplained() {
    std::vector<CheckedCell *> Open;
    for (CheckedMutant &Each : Compared) {
      const std::vector<CheckedCell *> Causes = causesOfFate(Each);
      for (CheckedCell &Cell : Each.Cells)
        if (Cell.Class == Agreement::Wrong || llvm::is_contained(Causes, &Cell))
          Open.push_back(&Cell);
      if (Causes.empty() && Each.Fate && Each.Fate->Class == Agreement::Wrong &&
          Each.Fate->StandAlone != Verdict::NotRun)
        Open.push_back(&*Each.Fate);
    }
    return Open;
  }

  static void excuse(CheckedCell &Cell, const std::string &Evidence) {
    if (Evidence.empty())
      return;
    Cell.Class = Agreement::Undefined;
    Cell.Evidence = Evidence;
  }

  using TrialUser =
      llvm::function_ref<llvm::Error(CheckedCell &, const TrialResult &)>;

  /// Runs each of \p Open on a build of \p Kind, if the original has one.
  llvm::Error observe(llvm::ArrayRef<CheckedCell *> Open, Flavor Kind,
                      TrialUser Use) {
    llvm::Expected<bool> Builds =
        Open.empty() ? false : Copies.front().setFlavor(Kind);
    return Builds && *Builds ? tryEach(Open, Use) : Builds.takeError();
  }

  llvm::Error tryEach(llvm::ArrayRef<CheckedCell *> Open, TrialUser Use) {
    Progress Shown("Looking for evidence", Open.size(), "cells");
    for (CheckedCell *Cell : Open) {
      auto Trial =
          tryMutant(Copies.front(), *Cell->Change, {.Only = Cell->TestIndex});
      if (!Trial)
        return Trial.takeError();
      if (llvm::Error Problem = Use(*Cell, *Trial))
        return Problem;
      Shown.advance();
    }
    return llvm::Error::success();
  }

  llvm::Error askSanitizers(llvm::ArrayRef<CheckedCell *> Open, Flavor Kind) {
    std::map<std::optional<size_t>, Findings> OfOriginal;
    return observe(
        Open, Kind,
        [&](CheckedCell &Cell, const TrialResult &Trial) -> llvm::Error {
          if (!Trial.Reports.empty() && !OfOriginal.contains(Cell.TestIndex)) {
            auto Original = Copies.front().run({}, {.Only = Cell.TestIndex});
            if (!Original)
              return Original.takeError();
            OfOriginal[Cell.TestIndex] = Original->Reports;
          }
          if (!Trial.Reports.empty())
            excuse(Cell, newFinding(Trial.Reports, OfOriginal[Cell.TestIndex]));
          return llvm::Error::success();
        });
  }

  /// Runs each of \p Open's tests by itself, and excuses with \p Evidence each
  /// that is now known both to pass and to fail. Leaves the others in \p Open.
  llvm::Error excuseVarying(std::vector<CheckedCell *> &Open,
                            const char *Evidence) {
    llvm::Error Problem =
        tryEach(Open, [&](CheckedCell &Cell, const TrialResult &Trial) {
          // A test that is run by itself may lack what it needs. So a failure
          // here counts only beside a pass here.
          std::set<bool> &Fails = FailsAlone[&Cell];
          if (Trial.ByTest.contains(Cell.TestIndex.value_or(0)))
            Fails.insert(isKill(Trial.Whole));
          if (Fails.contains(false) &&
              (isKill(Cell.StandAlone) || Fails.contains(true)))
            excuse(Cell, Evidence);
          return llvm::Error::success();
        });
    std::erase_if(Open, [](const CheckedCell *Cell) {
      return Cell->Class == Agreement::Undefined;
    });
    return Problem;
  }

  /// Excuses a test that fails only in some runs, as where a hash table takes
  /// its seed from /dev/urandom. Then excuses one whose result depends on how
  /// the strings are aligned, which measured code does not always preserve.
  llvm::Error askAgain(std::vector<CheckedCell *> Open) {
    // A result may be rare. So the cells share more trials, as far as they go.
    constexpr size_t LeastRounds = 3, MostRounds = 20, MostTrials = 60;
    std::erase_if(Open,
                  [](const CheckedCell *Cell) { return !Cell->TestIndex; });
    for (unsigned Shift = 0; Shift < 4 && !Open.empty(); ++Shift) {
      llvm::Expected<bool> Builds =
          Shift ? Copies.front().shiftStrings(Shift)
                : Copies.front().setFlavor(Flavor::AsMeasured);
      if (!Builds || !*Builds)
        return Builds.takeError();
      const size_t Rounds =
          Shift ? 1
                : std::clamp(MostTrials / Open.size(), LeastRounds, MostRounds);
      for (size_t Round = 0; Round < Rounds; ++Round)
        if (llvm::Error Problem = excuseVarying(
                Open, Shift ? "the result depends on how strings are aligned"
                            : "the test fails in some runs, and passes in "
                              "others"))
          return Problem;
    }
    return llvm::Error::success();
  }

  llvm::Error askOptimizer(llvm::ArrayRef<CheckedCell *> Open) {
    std::map<const CheckedCell *, std::set<bool>> Killed;
    for (const Flavor Kind : {Flavor::Unoptimized, Flavor::Optimized})
      if (llvm::Error Problem = observe(
              Open, Kind, [&](CheckedCell &Cell, const TrialResult &Trial) {
                if (Trial.Whole != Verdict::NotRun)
                  Killed[&Cell].insert(isKill(Trial.Whole));
                if (Killed[&Cell].size() > 1)
                  excuse(Cell, BuildsDisagree);
                return llvm::Error::success();
              }))
        return Problem;
    return llvm::Error::success();
  }

  /// Seeks the same kinds of evidence as for a pool, in the same order. Last,
  /// it runs the tests again to see whether their results vary.
  llvm::Error excuseUndefined() {
    std::vector<CheckedCell *> Open = unexplained();
    const auto StillOpen = [&]() -> llvm::ArrayRef<CheckedCell *> {
      std::erase_if(Open, [](const CheckedCell *Cell) {
        return Cell->Class == Agreement::Undefined;
      });
      return Open;
    };
    for (CheckedCell *Cell : Open)
      if (Cell->Change->MistypesArgument && isReached(Cell->Stored))
        excuse(*Cell, MistypedArgument);
    if (llvm::Error Problem = askSanitizers(StillOpen(), Flavor::Sanitized))
      return Problem;
    if (llvm::Error Problem = askOptimizer(StillOpen()))
      return Problem;
    if (llvm::Error Problem = askSanitizers(StillOpen(), Flavor::RaceChecked))
      return Problem;
    if (llvm::Error Problem = askAgain(StillOpen()))
      return Problem;
    for (CheckedMutant &Each : Compared)
      if (const std::vector<CheckedCell *> Causes = causesOfFate(Each);
          Each.Fate && !Causes.empty() &&
          llvm::all_of(Causes, [](const CheckedCell *Cell) {
            return Cell->Class == Agreement::Undefined;
          }))
        excuse(*Each.Fate, Causes.front()->Evidence);
    return llvm::Error::success();
  }

  const Results &Stored;
  /// False if the user has skipped the test "the build". `fep run` adds that
  /// test where the build runs a generator.
  const bool JudgesBuild = !llvm::is_contained(Stored.setAside(), "the build");
  llvm::ArrayRef<MutantColumn> Columns;
  /// One for each of `Columns`.
  std::vector<CheckedMutant> Compared;
  std::deque<ProjectTrials> Copies;
  /// Whether a cell's test has failed by itself, and whether it has passed.
  std::map<const CheckedCell *, std::set<bool>> FailsAlone;
};

} // namespace

llvm::Expected<Verification> verifyProject(const Results &Stored,
                                           llvm::ArrayRef<MutantColumn> Columns,
                                           unsigned Jobs) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  return ProjectVerifier(Stored, Columns).run(*Scratch, Jobs);
}

} // namespace fep
