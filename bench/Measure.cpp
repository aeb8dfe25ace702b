#include "Measure.h"

#include "store/Store.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fep {

namespace fs = std::filesystem;

/// A small pool is repeated up to this, for a steady figure.
constexpr size_t FewestPlainRuns = 400;

double medianOf(std::vector<double> Times) {
  llvm::sort(Times);
  return Times[(Times.size() - 1) / 2];
}

EngineUsage wholeEffort(const Results &Run) {
  EngineUsage Sum;
  for (const History &Past : Run.Histories)
    Sum += Past.Spent;
  return Sum;
}

double cpuSecondsSoFar() {
  double Sum = 0;
  for (const int Who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage Usage = {};
    getrusage(Who, &Usage);
    for (const timeval &Time : {Usage.ru_utime, Usage.ru_stime})
      Sum += static_cast<double>(Time.tv_sec) +
             static_cast<double>(Time.tv_usec) / 1e6;
  }
  return Sum;
}

static llvm::Error spawnAndWait(const std::string &Executable, const Test &T) {
  std::vector<const char *> Words = {Executable.c_str()};
  for (const std::string &Argument : T.Arguments)
    Words.push_back(Argument.c_str());
  Words.push_back(nullptr);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO,
                                   T.Input ? T.Input->c_str() : "/dev/null",
                                   O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&Actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&Actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t Child = 0;
  const int Problem = posix_spawn(&Child, Words.front(), &Actions, nullptr,
                                  const_cast<char **>(Words.data()), environ);
  posix_spawn_file_actions_destroy(&Actions);
  errno = Problem;
  if (Problem != 0)
    return systemError("run test " + T.Name);
  waitpid(Child, nullptr, 0);
  return llvm::Error::success();
}

static llvm::Expected<double> measureRound(const std::string &Executable,
                                           llvm::ArrayRef<Test> Tests,
                                           size_t FewestRuns) {
  const double Before = cpuSecondsSoFar();
  size_t Runs = 0;
  for (; Runs < FewestRuns; Runs += Tests.size())
    for (const Test &T : Tests)
      if (llvm::Error Problem = spawnAndWait(Executable, T))
        return Problem;
  return (cpuSecondsSoFar() - Before) / static_cast<double>(Runs);
}

/// Tests may write files. A sandbox would protect them too, but its overlays
/// would make the other side of the ratio slower than it need be.
static llvm::Error copySubject(const Subject &Program, const std::string &To) {
  std::error_code Problem;
  fs::copy(Program.Folder, To,
           fs::copy_options::recursive | fs::copy_options::copy_symlinks,
           Problem);
  return Problem ? badInput("cannot copy the subject: " + Problem.message())
                 : llvm::Error::success();
}

static llvm::Error build(std::vector<std::string> Command,
                         const Subject &Program,
                         const std::string &Executable) {
  Command.insert(Command.end(), {"-w", "-O2", "-static", "-o", Executable});
  llvm::append_range(Command, Program.Sources);
  llvm::append_range(Command, Program.Flags);
  Command.emplace_back("-lm");
  llvm::Expected<CommandResult> Built = runCommand(Command);
  if (!Built)
    return Built.takeError();
  if (!Built->Succeeded)
    return broken("the plain build failed:\n" +
                      llvm::StringRef(Built->Messages).rtrim().str(),
                  {"give the compiler's flags after '--'"});
  return llvm::Error::success();
}

/// The median round of each executable. Their rounds alternate, so that all
/// meet the same load.
static llvm::Expected<std::vector<double>>
measureRounds(llvm::ArrayRef<std::string> Executables, size_t FewestRuns,
              const Subject &Program, const ScratchFolder &Scratch) {
  const std::string Copy = Scratch.path("subject");
  if (llvm::Error Problem = copySubject(Program, Copy))
    return Problem;
  const std::string Previous = currentFolder();
  const fs::path Within =
      fs::path(Program.WorkFolder).lexically_relative(Program.Folder);
  if (chdir((Copy / Within).c_str()) != 0)
    return systemError("enter the subject's copy");
  const auto Return =
      llvm::make_scope_exit([&] { llvm::sys::fs::set_current_path(Previous); });
  std::vector<std::vector<double>> Rounds(Executables.size());
  for (size_t Round = 0; Round < TimingRounds; ++Round)
    for (auto [Executable, Times] : llvm::zip_equal(Executables, Rounds))
      if (llvm::Error Problem =
              measureRound(Executable, Program.Tests, FewestRuns)
                  .moveInto(Times.emplace_back()))
        return Problem;
  std::vector<double> Medians;
  llvm::transform(Rounds, std::back_inserter(Medians), medianOf);
  return Medians;
}

llvm::Expected<double> measurePlainRun(const Subject &Program,
                                       const ScratchFolder &Scratch) {
  const std::string Executable = Scratch.path("plain");
  if (llvm::Error Problem = build({FEP_CLANG}, Program, Executable))
    return Problem;
  auto Times = measureRounds(Executable, FewestPlainRuns, Program, Scratch);
  if (!Times)
    return Times.takeError();
  return Times->front();
}

llvm::Expected<double> measureEmptyRun() {
  const Test Bare = {EmptyProgram, "", {}, {}};
  std::vector<double> Times(TimingRounds);
  for (double &Seconds : Times)
    if (llvm::Error Problem =
            measureRound(EmptyProgram, Bare, FewestPlainRuns).moveInto(Seconds))
      return Problem;
  return medianOf(Times);
}

llvm::Expected<std::vector<double>>
measureProbes(const Subject &Program, llvm::ArrayRef<std::string> Criteria,
              const ScratchFolder &Scratch) {
  std::vector<std::string> Executables = {Scratch.path("plain")};
  if (llvm::Error Problem = build({FEP_CLANG}, Program, Executables.back()))
    return Problem;
  for (const std::string &Name : Criteria) {
    Executables.push_back(Scratch.path(Name));
    if (llvm::Error Problem =
            build({"env", "FEP_OPERATORS=none", "FEP_CRITERION=" + Name,
                   toolPath("fep-instrument")},
                  Program, Executables.back()))
      return Problem;
  }
  Executables.push_back(Scratch.path("llvm-cov"));
  if (llvm::Error Problem = build(
          {FEP_CLANG, "-fprofile-instr-generate=" + Scratch.path("profile"),
           "-fcoverage-mapping", "-fcoverage-mcdc"},
          Program, Executables.back()))
    return Problem;
  return measureRounds(Executables, 1, Program, Scratch);
}

/// Runs \p Command, and fills in the times and the memory of \p Cost. Returns
/// what the command printed.
static llvm::Expected<std::string>
timeCommand(llvm::ArrayRef<llvm::StringRef> Command, const std::string &Name,
            const ScratchFolder &Scratch, RunCost &Cost) {
  const std::string Output = Scratch.path("output");
  llvm::sys::fs::remove(Output);
  std::optional<llvm::sys::ProcessStatistics> Usage;
  std::string Reason;
  const Clock::time_point Start = Clock::now();
  if (llvm::sys::ExecuteAndWait(Command.front(), Command, std::nullopt,
                                {std::nullopt, Output, std::nullopt}, 0, 0,
                                &Reason, nullptr, &Usage) != 0)
    return broken(fmt::format("'{}' failed{}", Name,
                              Reason.empty() ? "" : ": " + Reason));
  Cost.WallSeconds = secondsSince(Start);
  Cost.CpuSeconds = std::chrono::duration<double>(Usage->TotalTime).count();
  Cost.PeakBytes = static_cast<int64_t>(Usage->PeakMemory) * 1024;
  return readFile(Output);
}

llvm::Expected<RunCost> measureFepRun(llvm::ArrayRef<std::string> Arguments,
                                      const RunSetup &Setup,
                                      const ScratchFolder &Scratch) {
  const std::string Fep = toolPath("fep"), Jobs = std::to_string(Setup.Jobs);
  std::vector<llvm::StringRef> Command = {
      Fep,         "run",      "--engine", Setup.Engine, "--store",
      Setup.Store, "--format", "json",     "-j",         Jobs};
  if (Setup.SkipsEquivalence)
    Command.emplace_back("--no-equivalence");
  llvm::append_range(Command, Arguments);

  RunCost Cost;
  if (llvm::Error Problem =
          timeCommand(Command, "fep run --engine " + Setup.Engine, Scratch,
                      Cost)
              .takeError())
    return Problem;
  auto Store = StoreReader::open(Setup.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = (*Store)->results();
  const EngineUsage Spent = wholeEffort(Run);
  for (const History &Past : Run.Histories)
    Cost.Tests += Past.SetAside.empty();
  Cost.Mutants = static_cast<int64_t>(Run.Subject.Mutants.size());
  Cost.ReachedCells = Spent.Cells.total();
  Cost.Runs = Spent.Runs.total();
  Cost.EquivalenceSeconds = Run.Compared.Seconds;
  Cost.CpuSeconds -= Cost.EquivalenceSeconds.value_or(0);
  return Cost;
}

llvm::Expected<RunCost> measureRun(const Subject &Program,
                                   const RunSetup &Setup,
                                   const ScratchFolder &Scratch) {
  std::vector<std::string> Arguments = Program.Sources;
  Arguments.insert(Arguments.end(),
                   {"--tests", Setup.Pool, "--workdir", Program.WorkFolder,
                    "--operators", Setup.Operators, "--"});
  llvm::append_range(Arguments, Program.Flags);
  return measureFepRun(Arguments, Setup, Scratch);
}

llvm::Expected<RunCost> measurePeer(const Subject &Program,
                                    const std::string &Command,
                                    const std::string &Pool,
                                    const ScratchFolder &Scratch) {
  const std::string Copy = Scratch.path("peer");
  if (llvm::Error Problem = copySubject(Program, Copy))
    return Problem;
  RunCost Cost;
  const std::string Variable = "POOL=" + realPath(Pool);
  llvm::Expected<std::string> Output =
      timeCommand({"/usr/bin/env", "-C", Copy, Variable, "sh", "-c", Command},
                  Command, Scratch, Cost);
  if (!Output)
    return Output.takeError();
  const llvm::StringRef Text = llvm::StringRef(*Output).rtrim();
  if (Text.substr(Text.find_last_of(" \t\n") + 1)
          .getAsInteger(10, Cost.Mutants) ||
      Cost.Mutants <= 0)
    return badInput("the output of --beside does not end with a number",
                    {"have it print how many mutants it ran on each test"});
  Cost.Tests = static_cast<int64_t>(Program.Tests.size());
  return Cost;
}

} // namespace fep
