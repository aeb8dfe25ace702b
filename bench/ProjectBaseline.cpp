#include "ProjectBaseline.h"

#include "Measure.h"
#include "sandbox/Relocate.h"
#include "support/Error.h"
#include "support/Text.h"
#include "verify/StandAloneRunner.h"
#include <map>

namespace fep {

/// For each test, how many mutants it reaches. A test that has cases counts
/// only for the mutants that none of them reaches.
static llvm::Expected<std::vector<int64_t>> countReached(StoreReader &Store) {
  const Results &Run = Store.results();
  const llvm::BitVector IsWhole = Run.wholePrograms();
  std::vector<int64_t> Counts(Run.Tests.size());
  std::map<size_t, llvm::BitVector> ByWhole, ByCases;
  if (llvm::Error Problem =
          Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            llvm::BitVector Reached;
            for (const Verdict Cell : Row)
              Reached.push_back(isReached(Cell));
            Counts[Test] = Reached.count();
            if (const std::optional<size_t> Whole = Run.Tests[Test].CaseOf)
              ByCases[*Whole] |= Reached;
            else if (IsWhole[Test])
              ByWhole[Test] = std::move(Reached);
          }))
    return Problem;
  for (auto &[Test, Reached] : ByWhole)
    Counts[Test] = Reached.reset(ByCases[Test]).count();
  return Counts;
}

/// The median CPU time of each of \p Tests in the sandbox.
static llvm::Expected<std::vector<double>>
timeInSandbox(llvm::ArrayRef<Test> Tests, const Provenance &From,
              const Binary &Plain) {
  // Long tests need no repeats for a steady figure.
  constexpr double EnoughSeconds = 5;
  Launch How = standAloneLaunch(From, Plain);
  How.FillsHeap = false;
  const auto RunOne = [&](Sandbox &Box, size_t Job) {
    return Box.run(How, Tests[Job], [&](const Running &Now) {
      return Now.WallSeconds < From.Caps.TimeoutSeconds;
    });
  };
  std::vector<std::vector<double>> Rounds(Tests.size());
  std::vector<std::string> Failing;
  double Spent = 0;
  const auto Note = [&](size_t Job, const Outcome &Run) {
    if (Rounds[Job].empty() && (Run.Stopped || Run.Status != ExitStatus()))
      Failing.push_back(Tests[Job].Name);
    Rounds[Job].push_back(Run.CpuSeconds);
    Spent += Run.CpuSeconds;
  };
  for (size_t Round = 0; Round < TimingRounds && Spent < EnoughSeconds; ++Round)
    if (llvm::Error Problem =
            collectOutcomes({Plain.Path}, Tests.size(), RunOne, Note))
      return Problem;
  if (!Failing.empty())
    warn("the baseline may be wrong, since the plain build fails " +
             someOf(Failing, 3),
         {"'fep verify' says more about that build"});
  std::vector<double> Medians;
  llvm::transform(Rounds, std::back_inserter(Medians), medianOf);
  return Medians;
}

/// For each test that has a run of its own, the CPU time that it takes beyond
/// that of a program which does nothing. That leaves out the sandbox's work.
static llvm::Expected<std::vector<double>> timeOwnWork(const Results &Run,
                                                       const Binary &Plain) {
  std::vector<size_t> Indices;
  std::vector<Test> Tests;
  for (const auto &[Index, T] : llvm::enumerate(Run.Tests))
    if (Run.takesPart(Index) && testThatRuns(Run, Index) == Index) {
      Indices.push_back(Index);
      relocate(Tests.emplace_back(T), Run.From.WorkFolder, Plain.Path);
    }
  Tests.push_back({EmptyProgram, "", {}, {}, {EmptyProgram}});
  auto Times = timeInSandbox(Tests, Run.From, Plain);
  if (!Times)
    return Times;
  std::vector<double> Work(Run.Tests.size());
  for (const auto [Index, Seconds] : llvm::zip_first(Indices, *Times))
    Work[Index] = std::max(0.0, Seconds - Times->back());
  return Work;
}

/// Gives each case that cannot run alone its share of its program's \p Work, by
/// the times in their histories.
static void shareOutToCases(const Results &Run, std::vector<double> &Work) {
  std::vector<double> InCases(Work.size());
  for (const auto &[Index, Past] : llvm::enumerate(Run.Histories))
    if (const size_t Whole = testThatRuns(Run, Index); Whole != Index)
      InCases[Whole] += Past.Seconds;
  for (const auto &[Index, Past] : llvm::enumerate(Run.Histories))
    if (const size_t Whole = testThatRuns(Run, Index);
        Whole != Index && Past.Seconds > 0)
      Work[Index] = Work[Whole] * Past.Seconds /
                    std::max(InCases[Whole], Run.Histories[Whole].Seconds);
}

llvm::Expected<PlainCells> measurePlainCells(StoreReader &Store, unsigned Jobs,
                                             const ScratchFolder &Scratch) {
  const Results &Run = Store.results();
  auto Maker =
      makeBuilder({Run, Flavor::AsMeasured, {}, Jobs, Scratch.path("plain")});
  if (!Maker)
    return Maker.takeError();
  llvm::Expected<Binary> Plain = (*Maker)->build(nullptr, "");
  if (!Plain)
    return Plain.takeError();
  if (Plain->Path.empty())
    return broken("the plain build failed: " + firstError(Plain->Messages),
                  {"'fep verify' says more about that build"});
  llvm::Expected<std::vector<double>> Work = timeOwnWork(Run, *Plain);
  if (!Work)
    return Work.takeError();
  shareOutToCases(Run, *Work);
  llvm::Expected<double> Start = measureEmptyRun();
  if (!Start)
    return Start.takeError();
  llvm::Expected<std::vector<int64_t>> Reached = countReached(Store);
  if (!Reached)
    return Reached.takeError();

  PlainCells All;
  for (const auto [Count, Seconds] : llvm::zip_equal(*Reached, *Work)) {
    All.Count += Count;
    All.CpuSeconds += static_cast<double>(Count) * (*Start + Seconds);
  }
  return All;
}

} // namespace fep
