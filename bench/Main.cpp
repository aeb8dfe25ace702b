#include "ProjectBaseline.h"
#include "ProjectRun.h"
#include "TimeShares.h"
#include "common/CommonOptions.h"
#include "support/Files.h"
#include "support/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace fep;

namespace {

struct Request {
  std::string Folder;
  uint64_t Tests = UINT64_MAX;
  uint64_t SlowTests = 100;
  std::string Engines;
  std::string Sample;
  std::string Peer;
  std::string Keep;
  bool SkipsEquivalence = false;
  bool TimesProbes = false;
  std::vector<std::string> Flags;
  std::string Operators;
  CommonOptions Common;

  void declare(Options &Line) {
    Line.text({"folder", "FOLDER",
               "A project's checkout; or *.c, a pool named universe or "
               "tests.pool, and optionally a work folder named inputs"},
              Folder);
    Line.require("folder");
    Line.integer({"--tests", "N", "Use a sample of N tests (default: all)"},
                 Tests, 1);
    Line.integer({"--slow-tests", "N",
                  "At most N for fork, exec and --beside (default: 100)"},
                 SlowTests, 1);
    Line.text(
        {"--sample", "N",
         "For a checkout: use N mutants, and leave the build out of the ratio"},
        Sample);
    Line.integer({"--seed", "N", "Seed of the samples (default: 0)"},
                 Common.Seed);
    Line.text({"--engine", "LIST",
               "Engines to measure (default: all three; for a checkout, auto)"},
              Engines);
    Line.text({"--beside", "COMMAND",
               "Also time this, which runs another tool on $POOL and prints "
               "its number of mutants"},
              Peer);
    Line.text(
        {"--operators", "LIST",
         "Operators and sets (default: proteum; for a checkout, as fep run)"},
        Operators);
    Line.text({"--keep", "DIR",
               "Keep the stores, and the pool or the checkout's copy, in the "
               "new folder DIR"},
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
    Line.example("fep-bench ../zlib --sample 3000");
  }
};

} // namespace

static Value rounded(std::optional<double> Number) {
  return Number ? Value(hundredths(*Number)) : Value();
}

using Costs = std::vector<std::pair<llvm::StringRef, RunCost>>;

/// \p PlainRun is the mean time of a reached cell on the plain build.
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
                 rounded(Baseline), rounded(Ratio),
                 rounded(Cost.EquivalenceSeconds)});
  }
  return Figures;
}

/// The folder for the stores, as an absolute path.
static llvm::Expected<std::string> makeHome(const Request &Asked,
                                            const ScratchFolder &Scratch) {
  if (Asked.Keep.empty())
    return Scratch.path();
  // A store from before could save `fep run` some work.
  if (const std::error_code EC = llvm::sys::fs::create_directories(
          Asked.Keep, /*IgnoreExisting=*/false))
    return badInput("cannot make '" + Asked.Keep + "': " + EC.message(),
                    {"give --keep a new folder"});
  return realPath(Asked.Keep);
}

static llvm::Expected<Table> measure(const Request &Asked,
                                     const Subject &Program,
                                     const std::string &Home,
                                     const ScratchFolder &Scratch) {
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
                   Scratch);
    if (!Cost)
      return Cost.takeError();
    Runs.emplace_back(Engine, *Cost);
  }
  if (!Asked.Peer.empty())
    if (llvm::Error Problem =
            measurePeer(Sample, Asked.Peer, SlowPool, Scratch)
                .moveInto(Runs.emplace_back("beside", RunCost()).second))
      return Problem;
  // Last, because it has no time limit: `fep run` has shown that tests end.
  llvm::Expected<double> PlainRun = measurePlainRun(Program, Scratch);
  if (!PlainRun)
    return PlainRun.takeError();
  return tabulate(Program, Runs, *PlainRun);
}

static llvm::Expected<Table> timeProbes(const Subject &Program,
                                        const ScratchFolder &Scratch) {
  const std::vector<std::string> Builds = {"plain", "mcdc", "all-uses",
                                           "all-du-paths", "llvm-cov"};
  auto Times = measureProbes(
      Program, llvm::ArrayRef(Builds).drop_front().drop_back(), Scratch);
  if (!Times)
    return Times.takeError();
  Table Figures({"subject", "build", "run_us", "slowdown"});
  for (const auto &[Build, Seconds] : llvm::zip_equal(Builds, *Times))
    Figures.add({llvm::sys::path::filename(Program.Folder), Build,
                 std::lround(Seconds * 1e6),
                 hundredths(Seconds / Times->front())});
  return Figures;
}

static llvm::Error benchPool(Request Asked, Subject Program,
                             const std::string &Home,
                             const ScratchFolder &Scratch) {
  if (Asked.Engines.empty())
    Asked.Engines = "snapshot,fork,exec";
  if (Asked.Operators.empty())
    Asked.Operators = "proteum";
  Program.Flags = Asked.Flags;
  keepSample(Program.Tests, Asked.Tests, Asked.Common.Seed);
  llvm::Expected<Table> Figures = Asked.TimesProbes
                                      ? timeProbes(Program, Scratch)
                                      : measure(Asked, Program, Home, Scratch);
  if (Figures)
    Figures->print(llvm::outs(), Asked.Common.Output, "runs");
  return Figures.takeError();
}

/// CSV has room for the first table alone.
static void printTables(llvm::ArrayRef<std::pair<const char *, Table>> Tables,
                        Format As) {
  if (As == Format::Csv)
    return Tables.front().second.printCsv(llvm::outs());
  Record Fields;
  for (const auto &[Name, Rows] : Tables) {
    if (As == Format::Text && !Rows.rows().empty())
      Rows.printText(llvm::outs() << (Fields.empty() ? "" : "\n"));
    Fields.push_back({Name, Rows.records()});
  }
  if (As == Format::Json)
    printJson(llvm::outs(), Fields);
}

static llvm::Error benchCheckout(const Request &Asked, const Subject &Program,
                                 const std::string &Home,
                                 const ScratchFolder &Scratch) {
  Settings Choosing = {{"operators", Asked.Operators},
                       {"sample", Asked.Sample}};
  std::erase_if(Choosing, [](const auto &Each) { return Each.second.empty(); });
  const std::string Copy = Home + "/checkout";
  const RunSetup Setup = {
      "", Copy + "/.fep",    Asked.Engines.empty() ? "auto" : Asked.Engines,
      "", Asked.Common.Jobs, Asked.SkipsEquivalence};
  llvm::Expected<RunCost> Cost = measureProject(
      {Program.Folder, Copy, Choosing, Asked.Common.Seed}, Setup, Scratch);
  if (!Cost)
    return Cost.takeError();
  auto Store = StoreReader::open(Setup.Store);
  if (!Store)
    return Store.takeError();
  llvm::Expected<PlainCells> Plain =
      measurePlainCells(**Store, Setup.Jobs, Scratch);
  if (!Plain)
    return Plain.takeError();

  const double Seconds = Cost->BuildSeconds.value_or(0);
  Table Build({"build_s", "build_percent", "in_cpu_s"});
  Build.add({hundredths(Seconds), hundredths(100 * Seconds / Cost->CpuSeconds),
             Asked.Sample.empty()});
  // A sample pays for the build of all mutants.
  if (!Asked.Sample.empty())
    Cost->CpuSeconds -= Seconds;
  Cost->ReachedCells = Plain->Count;
  const double PlainRun =
      Plain->CpuSeconds / std::max(1.0, static_cast<double>(Plain->Count));
  printTables({{"runs", tabulate(Program, {{Setup.Engine, *Cost}}, PlainRun)},
               {"builds", Build},
               {"engines", sharesByEngine((*Store)->results())},
               {"reasons", sharesByReason((*Store)->results())}},
              Asked.Common.Output);
  return llvm::Error::success();
}

static bool isWithin(const std::string &Path, const std::string &Folder) {
  namespace fs = std::filesystem;
  std::error_code Unknown;
  return (fs::weakly_canonical(fs::absolute(Path, Unknown), Unknown) / "")
      .native()
      .starts_with(Folder + "/");
}

static llvm::Error checkUsage(const Request &Asked, const Options &Line,
                              const Subject &Program,
                              const ScratchFolder &Scratch) {
  if (!Program.isCheckout())
    return Asked.Sample.empty()
               ? llvm::Error::success()
               : badInput(
                     "--sample is for a checkout, and this folder has a pool",
                     {"give --tests N for a sample of the pool"});
  const char *Layout = "a pool is a file named 'universe' or 'tests.pool'";
  for (const char *Name : {"--tests", "--slow-tests", "--beside", "--probes"})
    if (Line.given(Name))
      return badInput(std::string(Name) +
                          " needs a pool, and this folder has none",
                      {Layout});
  if (!Asked.Flags.empty())
    return badInput("a checkout has its own flags",
                    {"fep.toml changes them", Layout});
  if (!Asked.Engines.empty() && Asked.Engines != "auto" &&
      !llvm::is_contained(EngineNames, Asked.Engines))
    return badInput("a checkout is measured with one engine",
                    {"give --engine auto, snapshot, fork or exec"});
  if (isWithin(Asked.Keep.empty() ? Scratch.path() : Asked.Keep,
               Program.Folder))
    return badInput("the checkout's copy would be inside the checkout",
                    {"give --keep a folder elsewhere"});
  return llvm::Error::success();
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
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  if (llvm::Error Problem = checkUsage(Asked, Line, *Program, *Scratch))
    return Problem;
  llvm::Expected<std::string> Home = makeHome(Asked, *Scratch);
  if (!Home)
    return Home.takeError();
  if (llvm::Error Problem =
          Program->isCheckout()
              ? benchCheckout(Asked, *Program, *Home, *Scratch)
              : benchPool(Asked, *Program, *Home, *Scratch))
    return Problem;
  return ExitCode::Done;
}

int main(int Argc, char **Argv) { return exitStatus(runTool(Argc, Argv)); }
