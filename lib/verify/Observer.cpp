#include "verify/Observer.h"

#include "execute/Judge.h"
#include "execute/OutcomeEncoding.h"
#include "support/Error.h"
#include "support/Progress.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ThreadPool.h"
#include <fmt/core.h>

namespace fep {

/// How many programs are on disk at once.
constexpr size_t BatchSize = 256;

/// The CPU time after which a run counts as a hang. A stand-alone build counts
/// no steps, so this is several times what the step budget could take.
static double cpuAllowance(const Limits &Caps, const Outcome &Original,
                           Verdict Stored) {
  const double Budget =
      static_cast<double>(Caps.StepFactor) * Original.CpuSeconds;
  // Where a hang is expected, waiting longer could only turn agree into budget.
  return Stored == Verdict::TimedOut ? std::max(0.05, 3 * Budget)
                                     : std::max(2.0, 20 * Budget);
}

static std::string firstError(llvm::StringRef Messages) {
  for (const llvm::StringRef Line : llvm::split(Messages, '\n'))
    if (Line.contains("error") || Line.contains("undefined reference"))
      return Line.str();
  return Messages.split('\n').first.str();
}

static Observation summarize(const Outcome &Original, const Outcome &Run) {
  Observation Seen{judge(Original, Run), {}, parseFindings(Run.Errors), {}};
  if (!Run.Stopped)
    Seen.Digest = llvm::hash_combine(
        Run.Status.Code, Run.Status.Signal, Run.Output,
        llvm::hash_combine_range(Run.Files.begin(), Run.Files.end()));
  return Seen;
}

llvm::Expected<const Builder &> Observer::builder(Flavor Kind) {
  if (const auto Found = Builders.find(Kind); Found != Builders.end())
    return Found->second;
  llvm::Expected<Builder> Made = Builder::create(
      Stored, Kind, LinkFlags,
      Scratch.path(fmt::format("{:03}", static_cast<int>(Kind))));
  if (!Made)
    return Made.takeError();
  // The other flavors only gather evidence, and cells stay wrong without it.
  const Binary &Original = Made->original();
  if (Original.Path.empty() && Kind == Flavor::AsMeasured)
    return broken("the original does not build stand-alone:\n" +
                      llvm::StringRef(Original.Messages).rtrim().str(),
                  {"if it needs more libraries or objects, give them after "
                   "'--'; if its files moved, repeat 'fep run'"});
  if (Original.Path.empty())
    warn("a build that looks for undefined behaviour failed: " +
         firstError(Original.Messages));
  return Builders.emplace(Kind, std::move(*Made)).first->second;
}

Launch Observer::launch(const Binary &Program) const {
  // A mutant that reads past `argv` finds the environment, where no sanitizer
  // looks. So this has as many variables as that of the measured program.
  const char *Preload = std::getenv("LD_PRELOAD");
  return {Program.Path,
          Stored.From.ProgramName,
          {"FEP_STAND_ALONE=1",
           std::string("LD_PRELOAD=") + (Preload ? Preload : "")},
          Stored.From.Caps};
}

llvm::Error Observer::runOriginal(llvm::ArrayRef<size_t> Tests) {
  llvm::Expected<const Builder &> Maker = builder(Flavor::AsMeasured);
  if (!Maker)
    return Maker.takeError();
  const Launch How = launch(Maker->original());
  return runJobs(
      Workers, Tests.size(),
      [&](Sandbox &Box, size_t Job) {
        return encodeOutcome(
            Box.run(How, Stored.Tests[Tests[Job]], [&](const Running &Now) {
              return Now.WallSeconds < How.Caps.TimeoutSeconds;
            }));
      },
      [&](size_t Job, llvm::StringRef Reply) {
        References[Tests[Job]] = decodeOutcome(Reply);
        return llvm::Error::success();
      });
}

llvm::Expected<Outcome> Observer::run(Sandbox &Box, const Trial &Cell,
                                      const Binary &Program,
                                      Flavor Kind) const {
  const Outcome &Original = reference(Cell.TestIndex);
  Launch How = launch(Program);
  How.ExpectedOutput = &Original.Output;
  if (hasSanitizer(Kind))
    prepareForSanitizers(How);
  const double Cpu = cpuAllowance(How.Caps, Original, Cell.Stored);
  // For a run that waits rather than computes.
  const double Wall = 1 + 10 * (Cpu + Original.WallSeconds);
  return Box.run(How, Stored.Tests[Cell.TestIndex], [&](const Running &Now) {
    return Now.CpuSeconds < Cpu && Now.WallSeconds < Wall;
  });
}

llvm::Error Observer::build(Binaries &Batch, Flavor Kind,
                            const ScratchFolder &Folder) {
  llvm::Expected<const Builder &> Maker = builder(Kind);
  if (!Maker)
    return Maker.takeError();
  Progress Built(Kind == Flavor::AsMeasured ? "Compiling stand-alone"
                                            : "Compiling for evidence",
                 Batch.size(), "mutants");
  llvm::Error Problem = llvm::Error::success();
  std::mutex ProblemMutex;
  llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Workers.Count));
  size_t Number = 0;
  for (auto &Entry : Batch)
    // Every program's path is as long as the original's.
    Threads.async([&, Path = Folder.path(fmt::format("{:03}", Number++))] {
      llvm::Expected<Binary> Made =
          Entry.first ? Maker->build(*Entry.first, Path) : Maker->original();
      Built.advance();
      const std::lock_guard Lock(ProblemMutex);
      if (llvm::Error Failed = std::move(Made).moveInto(Entry.second))
        Problem = std::move(Failed);
    });
  Threads.wait();
  return Problem;
}

llvm::Error Observer::observeBatch(llvm::ArrayRef<Trial> Trials, Binaries Batch,
                                   Flavor Kind,
                                   llvm::MutableArrayRef<Observation> Out) {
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
  Progress Ran("Running stand-alone", Runnable.size(), "cells");
  return runJobs(
      Workers, Runnable.size(),
      [&](Sandbox &Box, size_t Job) {
        const Trial &Cell = Trials[Runnable[Job]];
        return encodeOutcome(run(Box, Cell, Batch.at(Cell.Change), Kind));
      },
      [&](size_t Job, llvm::StringRef Reply) {
        const size_t Index = Runnable[Job];
        Out[Index] =
            summarize(reference(Trials[Index].TestIndex), decodeOutcome(Reply));
        Ran.advance();
        return llvm::Error::success();
      });
}

llvm::Expected<std::vector<Observation>>
Observer::observe(llvm::ArrayRef<Trial> Trials, Flavor Kind) {
  std::vector<Observation> Seen(Trials.size());
  for (size_t Begin = 0, End = 0; Begin < Trials.size(); Begin = End) {
    Binaries Batch;
    for (; End < Trials.size() &&
           (Batch.size() < BatchSize || Batch.contains(Trials[End].Change));
         ++End)
      Batch.try_emplace(Trials[End].Change);
    if (llvm::Error Problem =
            observeBatch(Trials.slice(Begin, End - Begin), std::move(Batch),
                         Kind, llvm::MutableArrayRef(Seen).drop_front(Begin)))
      return Problem;
  }
  return Seen;
}

} // namespace fep
