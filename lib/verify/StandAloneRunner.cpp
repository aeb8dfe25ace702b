#include "verify/StandAloneRunner.h"

#include "engine/Cases.h"
#include "sandbox/Judge.h"
#include "sandbox/Relocate.h"
#include "support/Error.h"
#include "support/Progress.h"
#include "support/Secrets.h"
#include "support/Variables.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ThreadPool.h"
#include <fmt/core.h>
#include <thread>

namespace fep {

/// A stand-alone build counts no steps, so its limit is on time. The limit is
/// several times what the step budget could take.
static Allowance allowanceFor(const Limits &Caps, const Outcome &Original,
                              Verdict Stored) {
  const double Budget =
      static_cast<double>(Caps.StepFactor) * Original.CpuSeconds;
  // If a timeout is stored, the limit is short: waiting longer could only turn
  // `Agreement::Agree` into `Agreement::Budget`.
  const double Cpu = Stored == Verdict::TimedOut ? std::max(0.05, 3 * Budget)
                                                 : std::max(2.0, 20 * Budget);
  return {Cpu, 1 + 10 * (Cpu + Original.WallSeconds)};
}

static Limits withMoreMemory(Limits Caps) {
  Caps.MemoryBytes *= MemoryFactor;
  return Caps;
}

bool reproduces(const Outcome &Run, const History &Past) {
  return !Run.Stopped && Run.Status == Past.Status &&
         digestOfOutput(Run.Output.view()) == Past.OutputDigest;
}

llvm::Error reproducesNothing(const Provenance &From, const Test &Example) {
  return broken(
      "the stand-alone original gives the stored result on no test, " +
          Example.Name + " for one",
      {fmt::format("if the inputs in '{}' changed, repeat 'fep run'",
                   From.WorkFolder),
       "if the program needs other link flags, give them after '--'"});
}

std::string firstError(llvm::StringRef Messages) {
  for (const llvm::StringRef Line : llvm::split(Messages, '\n'))
    if (Line.contains("error") || Line.contains("undefined reference"))
      return Line.str();
  return Messages.split('\n').first.str();
}

static Observation summarize(const Outcome &Original, const Outcome &Run) {
  Observation Seen{judge(Original, Run), {}, parseFindings(Run.Errors), {}};
  const FileChanges Files = steadyFiles(Original, Run.Files);
  if (!Run.Stopped)
    Seen.Digest = llvm::hash_combine(
        Run.Status.Code, Run.Status.Signal, Run.Output.view(),
        llvm::hash_combine_range(Files.begin(), Files.end()));
  return Seen;
}

static bool isOfProject(const Results &Stored) {
  return Stored.From.isProject();
}

llvm::Expected<Builder &> StandAloneRunner::builder(Flavor Kind) {
  std::unique_ptr<Builder> &Made = Builders[Kind];
  if (Made)
    return *Made;
  const BuilderSetup Setup = {
      Stored, Kind, LinkFlags, Jobs,
      Scratch.path(fmt::format("{:03}", static_cast<int>(Kind)))};
  Binary Original;
  if (llvm::Error Problem = makeBuilder(Setup).moveInto(Made))
    return Problem;
  if (llvm::Error Problem = Made->build(nullptr, "").moveInto(Original))
    return Problem;
  // The other flavors only gather evidence, and cells stay wrong without it.
  if (Original.Path.empty() && Kind == Flavor::AsMeasured)
    return broken("the original does not build stand-alone:\n" +
                      llvm::StringRef(Original.Messages).rtrim().str(),
                  {StandAloneRemedy});
  if (Original.Path.empty())
    warn("a build that looks for undefined behaviour failed: " +
         firstError(Original.Messages));
  return *Made;
}

WorkerSetup StandAloneRunner::workers(const Binary &Program) const {
  return {isOfProject(Stored) ? Program.Path : Stored.From.WorkFolder, Jobs};
}

/// A project's test names files of the workspace that it was measured in.
Test StandAloneRunner::testFor(size_t Index, const Binary &Program) const {
  Test T = Stored.Tests[Index];
  relocate(T, Stored.From.WorkFolder, Program.Path);
  return T;
}

Launch standAloneLaunch(const Provenance &From, const Binary &Program) {
  // A mutant that reads past `argv` finds the environment, where no sanitizer
  // looks. So this has as many variables as that of the measured program.
  return {Program.Path,
          From.ProgramName,
          {"LD_PRELOAD=" + valueOf("LD_PRELOAD")},
          withMoreMemory(From.Caps)};
}

size_t testThatRuns(const Results &Stored, size_t Index) {
  const Test &T = Stored.Tests[Index];
  // A framework's filter gives a case a run of its own.
  return T.CaseOf && T.Arguments == Stored.Tests[*T.CaseOf].Arguments
             ? *T.CaseOf
             : Index;
}

static Target targetForCases(const Provenance &From, const Binary &Program) {
  return {Program.Path, From.ProgramName, withMoreMemory(From.Caps)};
}

/// The observed cases of each test, in the order of their numbers.
static std::map<size_t, std::vector<size_t>>
casesByTest(const Results &Stored) {
  std::map<size_t, std::vector<size_t>> Cases;
  for (size_t Index = 0; Index < Stored.Tests.size(); ++Index)
    if (const size_t Whole = testThatRuns(Stored, Index); Whole != Index)
      Cases[Whole].push_back(Index);
  return Cases;
}

llvm::Error StandAloneRunner::learnCases(llvm::ArrayRef<size_t> Tests,
                                         const Binary &Original) {
  const auto Cases = casesByTest(Stored);
  const auto Wholes = llvm::to_vector(llvm::make_filter_range(
      Tests, [&](size_t Index) { return Cases.contains(Index); }));
  if (Wholes.empty())
    return llvm::Error::success();
  return runJobs(
      workers(Original), Wholes.size(),
      [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
        const Test Whole = testFor(Wholes[Job], Original);
        std::vector<std::string> Names;
        for (const size_t Case : Cases.at(Wholes[Job]))
          Names.push_back(
              Stored.Tests[Case].Name.substr(Whole.Name.size() + 1));
        auto Keys = learnCaseKeys(Box, targetForCases(Stored.From, Original),
                                  Whole, Names);
        if (!Keys)
          return Keys.takeError();
        return std::string(reinterpret_cast<const char *>(Keys->data()),
                           Keys->size() * sizeof(fep_case_key));
      },
      [&](size_t Job, llvm::StringRef Reply) {
        std::vector<fep_case_key> &Keys = CaseKeys[Wholes[Job]];
        Keys.resize(Reply.size() / sizeof(fep_case_key));
        llvm::copy(Reply, reinterpret_cast<char *>(Keys.data()));
        return llvm::Error::success();
      });
}

llvm::Error StandAloneRunner::runOriginal(llvm::ArrayRef<size_t> Tests) {
  llvm::Expected<Builder &> Maker = builder(Flavor::AsMeasured);
  if (!Maker)
    return Maker.takeError();
  Binary Original;
  if (llvm::Error Problem = Maker->build(nullptr, "").moveInto(Original))
    return Problem;
  const auto RunEach = [&](llvm::ArrayRef<size_t> Some, auto Take) {
    return collectOutcomes(
        workers(Original), Some.size(),
        [&](Sandbox &Box, size_t Job) {
          const Test T = testFor(Some[Job], Original);
          return Box.run(standAloneLaunch(Stored.From, Original), T,
                         [&](const Running &Now) {
                           return Now.WallSeconds <
                                  Stored.From.Caps.TimeoutSeconds;
                         });
        },
        [&](size_t Job, Outcome Run) { Take(Some[Job], std::move(Run)); });
  };
  if (llvm::Error Problem = learnCases(Tests, Original))
    return Problem;
  std::vector<size_t> WriteOutside;
  if (llvm::Error Problem = RunEach(Tests, [&](size_t Index, Outcome Run) {
        if (llvm::any_of(Run.Files, [](const auto &File) {
              return File.first.starts_with("../");
            }))
          WriteOutside.push_back(Index);
        Run.Output.spill();
        References[Index] = std::move(Run);
      }))
    return Problem;
  // Tests that write outside the work folder run again, to find the files that
  // vary. A log may give the time in whole seconds, so a second must pass.
  if (!WriteOutside.empty())
    std::this_thread::sleep_for(std::chrono::seconds(1));
  return RunEach(WriteOutside, [&](size_t Index, const Outcome &Again) {
    leaveOutVaryingFiles(References[Index], Again);
  });
}

llvm::Expected<Outcome> StandAloneRunner::run(Sandbox &Box, size_t TestIndex,
                                              const Binary &Program,
                                              Flavor Kind,
                                              Allowance Most) const {
  const Test T = testFor(TestIndex, Program);
  Launch How = standAloneLaunch(Stored.From, Program);
  How.ExpectedOutput = reference(TestIndex).Output.view();
  if (hasSanitizer(Kind))
    prepareForSanitizers(How);
  return Box.run(How, T, std::bind_front(&Allowance::admits, Most));
}

llvm::Expected<std::vector<Verdict>>
StandAloneRunner::judgeRun(Sandbox &Box, llvm::ArrayRef<size_t> Tests,
                           const Binary &Program, Allowance Most) const {
  const size_t Whole = testThatRuns(Stored, Tests.front());
  if (Tests.size() == 1 && Tests.front() == Whole) {
    llvm::Expected<Outcome> Run =
        run(Box, Whole, Program, Flavor::AsMeasured, Most);
    if (!Run)
      return Run.takeError();
    return std::vector{judge(reference(Whole), *Run)};
  }
  auto Seen = judgeCasesStandAlone(Box, targetForCases(Stored.From, Program),
                                   testFor(Whole, Program), CaseKeys.at(Whole),
                                   std::bind_front(&Allowance::admits, Most));
  if (!Seen)
    return Seen;
  // The whole test's verdict follows those of its cases.
  const std::vector<size_t> Cases = casesByTest(Stored)[Whole];
  std::vector<Verdict> Verdicts;
  for (const size_t Index : Tests)
    Verdicts.push_back((*Seen)[llvm::find(Cases, Index) - Cases.begin()]);
  return Verdicts;
}

llvm::Expected<std::map<size_t, Verdict>>
StandAloneRunner::judgeAll(const Binary &Program, llvm::ArrayRef<size_t> Tests,
                           llvm::function_ref<Allowance(const Outcome &)> Allow,
                           Progress &Shown) const {
  llvm::MapVector<size_t, std::vector<size_t>> ByRun;
  for (const size_t Index : Tests)
    ByRun[testThatRuns(Stored, Index)].push_back(Index);
  const auto Runs = ByRun.takeVector();
  std::map<size_t, Verdict> Verdicts;
  if (llvm::Error Problem = runJobs(
          workers(Program), Runs.size(),
          [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
            const auto &[Whole, Judged] = Runs[Job];
            auto Seen = judgeRun(Box, Judged, Program, Allow(reference(Whole)));
            if (!Seen)
              return Seen.takeError();
            std::string Reply;
            for (const Verdict Cell : *Seen)
              Reply += static_cast<char>(Cell);
            return Reply;
          },
          [&](size_t Job, llvm::StringRef Reply) {
            for (const auto [Index, Cell] :
                 llvm::zip_equal(Runs[Job].second, Reply))
              Verdicts[Index] = static_cast<Verdict>(Cell);
            Shown.advance(Reply.size());
            return llvm::Error::success();
          }))
    return Problem;
  return Verdicts;
}

llvm::Error StandAloneRunner::build(Binaries &Batch, Flavor Kind,
                                    const ScratchFolder &Folder) {
  llvm::Expected<Builder &> Maker = builder(Kind);
  if (!Maker)
    return Maker.takeError();
  llvm::Error Problem = llvm::Error::success();
  std::mutex ProblemMutex;
  llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Jobs));
  size_t Number = 0;
  for (auto &Entry : Batch)
    // Every program's path is as long as the original's.
    Threads.async([&, Path = Folder.path(fmt::format("{:03}", Number++))] {
      llvm::Expected<Binary> Made = Maker->build(Entry.first, Path);
      const std::lock_guard Lock(ProblemMutex);
      if (llvm::Error Failed = std::move(Made).moveInto(Entry.second))
        Problem = std::move(Failed);
    });
  Threads.wait();
  return Problem;
}

llvm::Error StandAloneRunner::observeBatch(
    llvm::ArrayRef<CellToRun> Trials, Binaries Batch, Flavor Kind,
    llvm::MutableArrayRef<Observation> Out, Progress &Shown) {
  llvm::Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  if (llvm::Error Problem = build(Batch, Kind, *Folder))
    return Problem;

  std::vector<size_t> Runnable;
  for (const auto &[Index, Cell] : llvm::enumerate(Trials)) {
    const Binary &Program = Batch.at(Cell.Change);
    if (Program.Path.empty())
      Out[Index].BuildError = firstError(Program.Messages);
    else
      Runnable.push_back(Index);
  }
  if (Runnable.empty())
    return llvm::Error::success();
  return collectOutcomes(
      workers(Batch.at(Trials[Runnable.front()].Change)), Runnable.size(),
      [&](Sandbox &Box, size_t Job) {
        const CellToRun &Cell = Trials[Runnable[Job]];
        return run(Box, Cell.TestIndex, Batch.at(Cell.Change), Kind,
                   allowanceFor(Stored.From.Caps, reference(Cell.TestIndex),
                                Cell.Stored));
      },
      [&](size_t Job, const Outcome &Run) {
        const size_t Index = Runnable[Job];
        Out[Index] = summarize(reference(Trials[Index].TestIndex), Run);
        Shown.advance();
      });
}

llvm::Expected<std::vector<Observation>>
StandAloneRunner::observe(llvm::ArrayRef<CellToRun> Trials, Flavor Kind) {
  std::vector<Observation> Seen(Trials.size());
  if (Trials.empty())
    return Seen;
  llvm::Expected<Builder &> Maker = builder(Kind);
  if (!Maker)
    return Maker.takeError();
  const size_t BatchSize = Maker->capacity();
  Progress Shown(Kind == Flavor::AsMeasured ? "Checking stand-alone"
                                            : "Looking for evidence",
                 Trials.size(), "cells");
  for (size_t Begin = 0, End = 0; Begin < Trials.size(); Begin = End) {
    Binaries Batch;
    for (; End < Trials.size() &&
           (Batch.size() < BatchSize || Batch.contains(Trials[End].Change));
         ++End)
      Batch.try_emplace(Trials[End].Change);
    if (llvm::Error Problem = observeBatch(
            Trials.slice(Begin, End - Begin), std::move(Batch), Kind,
            llvm::MutableArrayRef(Seen).drop_front(Begin), Shown))
      return Problem;
  }
  return Seen;
}

} // namespace fep
