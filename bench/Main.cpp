#include "Measure.h"
#include "common/CommonOptions.h"
#include "support/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cmath>

using namespace fep;

namespace {

struct Request {
  std::string Folder;
  uint64_t Tests = UINT64_MAX;
  uint64_t SlowTests = 100;
  std::string Engines = "snapshot,fork,exec";
  std::string Peer;
  std::string Keep;
  bool SkipsEquivalence = false;
  bool TimesProbes = false;
  std::vector<std::string> Flags;
  std::string Operators = "proteum";
  CommonOptions Common;

  void declare(Options &Line) {
    Line.text({"folder", "FOLDER",
               "The subject: *.c, a pool named universe or tests.pool, and "
               "optionally a work folder named inputs"},
              Folder);
    Line.require("folder");
    Line.integer({"--tests", "N", "Use a sample of N tests (default: all)"},
                 Tests, 1);
    Line.integer({"--slow-tests", "N",
                  "At most N for fork, exec and --beside (default: 100)"},
                 SlowTests, 1);
    Line.integer({"--seed", "N", "Seed of the samples (default: 0)"},
                 Common.Seed);
    Line.text({"--engine", "LIST", "Engines to measure (default: all three)"},
              Engines);
    Line.text({"--beside", "COMMAND",
               "Also time this, which runs another tool on $POOL and prints "
               "its number of mutants"},
              Peer);
    Line.text({"--operators", "LIST", "Operators and sets (default: proteum)"},
              Operators);
    Line.text({"--keep", "DIR",
               "Keep each engine's store and its pool in DIR, a new folder"},
              Keep);
    Line.flag("--no-equivalence", "Leave out the search for equivalents",
              SkipsEquivalence);
    Line.flag("--probes",
              "Instead, time the builds of 'fep record' against the plain one",
              TimesProbes);
    Line.integer({"-j,--jobs", "N", "Jobs at once (default: every core)"},
                 Common.Jobs, 1);
    Common.declareFormat(Line);
    Line.trailing("The compiler's flags", Flags);
    Line.example("fep-bench examples/wrap");
    Line.example("fep-bench ../tcas --tests 100 -- -std=c89");
  }
};

} // namespace

static double hundredths(double Number) {
  return std::round(Number * 100) / 100;
}

static Value hundredths(std::optional<double> Number) {
  return Number ? Value(hundredths(*Number)) : Value();
}

using Costs = std::vector<std::pair<llvm::StringRef, RunCost>>;

static Table tabulate(const Subject &Program, const Costs &Runs,
                      double PlainRun) {
  Table Figures({"subject", "engine", "mutants", "tests", "cells", "reached",
                 "runs", "cpu_s", "wall_s", "us_per_cell", "peak_mb",
                 "plain_run_us", "baseline_s", "ratio", "equivalence_s"});
  for (const auto &[Engine, Cost] : Runs) {
    std::optional<double> Baseline, Ratio;
    if (Cost.ReachedCells) {
      Baseline = PlainRun * static_cast<double>(*Cost.ReachedCells);
      Ratio = *Baseline / Cost.CpuSeconds;
    }
    const int64_t Cells = Cost.Mutants * Cost.Tests;
    Figures.add({llvm::sys::path::filename(Program.Folder), Engine,
                 Cost.Mutants, Cost.Tests, Cells, Cost.ReachedCells, Cost.Runs,
                 hundredths(Cost.CpuSeconds), hundredths(Cost.WallSeconds),
                 hundredths(Cost.CpuSeconds * 1e6 / static_cast<double>(Cells)),
                 Cost.PeakBytes >> 20, std::lround(PlainRun * 1e6),
                 hundredths(Baseline), hundredths(Ratio),
                 hundredths(Cost.EquivalenceSeconds)});
  }
  return Figures;
}

static llvm::Expected<Table> measure(const Request &Asked,
                                     const Subject &Program) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  // A store from before could save `fep run` some work.
  if (!Asked.Keep.empty())
    if (const std::error_code EC = llvm::sys::fs::create_directories(
            Asked.Keep, /*IgnoreExisting=*/false))
      return badInput("cannot make '" + Asked.Keep + "': " + EC.message(),
                      {"give --keep a new folder"});
  const std::string Home = Asked.Keep.empty() ? Scratch->path() : Asked.Keep;
  const std::string Pool = Home + "/tests.pool";
  if (llvm::Error Problem = writePool(Pool, Program.Tests))
    return Problem;

  Subject Sample = Program;
  keepSample(Sample.Tests, Asked.SlowTests, Asked.Common.Seed);
  const std::string SlowPool = Home + "/sample.pool";
  if (llvm::Error Problem = writePool(SlowPool, Sample.Tests))
    return Problem;

  Costs Runs;
  for (const llvm::StringRef Engine : llvm::split(Asked.Engines, ',')) {
    llvm::Expected<RunCost> Cost =
        measureRun(Program,
                   {Engine == "fork" || Engine == "exec" ? SlowPool : Pool,
                    Home + "/" + Engine.str(), Engine.str(), Asked.Operators,
                    Asked.Common.Jobs, Asked.SkipsEquivalence},
                   *Scratch);
    if (!Cost)
      return Cost.takeError();
    Runs.emplace_back(Engine, *Cost);
  }
  if (!Asked.Peer.empty())
    if (llvm::Error Problem =
            measurePeer(Sample, Asked.Peer, SlowPool, *Scratch)
                .moveInto(Runs.emplace_back("beside", RunCost()).second))
      return Problem;
  // Last, because it has no time limit: `fep run` has shown that tests end.
  llvm::Expected<double> PlainRun = measurePlainRun(Program, *Scratch);
  if (!PlainRun)
    return PlainRun.takeError();
  return tabulate(Program, Runs, *PlainRun);
}

static llvm::Expected<Table> timeProbes(const Subject &Program) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  const std::vector<std::string> Builds = {"plain", "branch", "all-uses",
                                           "all-du-paths"};
  auto Times =
      measureProbes(Program, llvm::ArrayRef(Builds).drop_front(), *Scratch);
  if (!Times)
    return Times.takeError();
  Table Figures({"subject", "build", "run_us", "slowdown"});
  for (const auto &[Build, Seconds] : llvm::zip_equal(Builds, *Times))
    Figures.add({llvm::sys::path::filename(Program.Folder), Build,
                 std::lround(Seconds * 1e6),
                 hundredths(Seconds / Times->front())});
  return Figures;
}

static llvm::Expected<ExitCode> runTool(int Argc, const char *const *Argv) {
  Options Line("fep-bench", "Holds the CPU time of 'fep run' against that of "
                            "one process for each reached cell.");
  Request Asked;
  Asked.declare(Line);
  llvm::Expected<bool> GoOn = Line.parse(Argc, Argv);
  if (!GoOn)
    return GoOn.takeError();
  if (!*GoOn)
    return ExitCode::Done;

  llvm::Expected<Subject> Program = readSubject(Asked.Folder);
  if (!Program)
    return Program.takeError();
  Program->Flags = Asked.Flags;
  keepSample(Program->Tests, Asked.Tests, Asked.Common.Seed);
  llvm::Expected<Table> Figures =
      Asked.TimesProbes ? timeProbes(*Program) : measure(Asked, *Program);
  if (!Figures)
    return Figures.takeError();
  Figures->print(llvm::outs(), Asked.Common.Output, "runs");
  return ExitCode::Done;
}

int main(int Argc, char **Argv) { return exitStatus(runTool(Argc, Argv)); }
