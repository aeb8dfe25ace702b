#include "Measure.h"

#include "store/Store.h"
#include "support/Error.h"
#include "support/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <chrono>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fep {

namespace fs = std::filesystem;

constexpr size_t BaselineRounds = 5;
/// A small pool is repeated up to this, for a steady figure.
constexpr size_t FewestRunsPerRound = 400;

/// Of this process and the children that it has waited for.
static double cpuSecondsSoFar() {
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
                                           llvm::ArrayRef<Test> Tests) {
  const double Before = cpuSecondsSoFar();
  size_t Runs = 0;
  for (; Runs < FewestRunsPerRound; Runs += Tests.size())
    for (const Test &T : Tests)
      if (llvm::Error Problem = spawnAndWait(Executable, T))
        return Problem;
  return (cpuSecondsSoFar() - Before) / static_cast<double>(Runs);
}

llvm::Expected<double> measureBaseline(const Subject &Program,
                                       const ScratchFolder &Scratch) {
  const std::string Executable = Scratch.path("plain");
  std::vector<std::string> Command = {FEP_CLANG, "-w", "-O2",
                                      "-static", "-o", Executable};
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

  // Tests may write files. A sandbox would protect them too, but its overlays
  // would make the baseline slower than it need be.
  const std::string Copy = Scratch.path("subject");
  std::vector<double> Rounds(BaselineRounds);
  try {
    fs::copy(Program.Folder, Copy,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    const fs::path Previous = fs::current_path();
    fs::current_path(Copy / fs::relative(Program.WorkFolder, Program.Folder));
    const auto Return = llvm::make_scope_exit(
        [&] { llvm::sys::fs::set_current_path(Previous.native()); });
    for (double &Round : Rounds)
      if (llvm::Error Problem =
              measureRound(Executable, Program.Tests).moveInto(Round))
        return Problem;
  } catch (const fs::filesystem_error &Problem) {
    return badInput(fmt::format("cannot copy the subject: {}", Problem.what()));
  }
  llvm::sort(Rounds);
  return Rounds[Rounds.size() / 2];
}

static llvm::Error readCounts(const std::string &Path, RunCost &Cost) {
  const auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::createFileError(Path, File.getError());
  llvm::Expected<llvm::json::Value> Summary =
      llvm::json::parse((*File)->getBuffer());
  if (!Summary)
    return Summary.takeError();
  llvm::json::Path::Root Root("the result of 'fep run'");
  llvm::json::ObjectMapper Fields(*Summary, Root);
  if (Fields && Fields.map("mutants", Cost.Mutants) &&
      Fields.map("tests", Cost.Tests) && Fields.map("cells", Cost.Cells) &&
      Fields.map("cells_reached", Cost.ReachedCells))
    return llvm::Error::success();
  return Root.getError();
}

llvm::Expected<RunCost> measureRun(const Subject &Program,
                                   const RunSetup &Setup,
                                   const ScratchFolder &Scratch) {
  const std::string Fep =
      fs::path(llvm::sys::fs::getMainExecutable(nullptr, nullptr))
          .replace_filename("fep");
  const std::string Jobs = std::to_string(Setup.Jobs);
  std::vector<llvm::StringRef> Command = {Fep, "run"};
  llvm::append_range(Command, Program.Sources);
  Command.insert(Command.end(),
                 {"--tests", Setup.Pool, "--workdir", Program.WorkFolder,
                  "--operators", Setup.Operators, "--engine", Setup.Engine,
                  "--store", Setup.Store, "--format", "json", "-j", Jobs});
  if (Setup.SkipsEquivalence)
    Command.emplace_back("--no-equivalence");
  Command.emplace_back("--");
  llvm::append_range(Command, Program.Flags);

  const std::string Summary = Scratch.path("summary.json");
  llvm::sys::fs::remove(Summary);
  std::optional<llvm::sys::ProcessStatistics> Usage;
  std::string Reason;
  const auto Start = std::chrono::steady_clock::now();
  const int Status = llvm::sys::ExecuteAndWait(
      Fep, Command, std::nullopt, {std::nullopt, Summary, std::nullopt}, 0, 0,
      &Reason, nullptr, &Usage);
  const auto End = std::chrono::steady_clock::now();
  if (Status != 0)
    return broken(fmt::format("'fep run --engine {}' failed{}", Setup.Engine,
                              Reason.empty() ? "" : ": " + Reason));

  using Seconds = std::chrono::duration<double>;
  auto Store = StoreReader::open(Setup.Store);
  if (!Store)
    return Store.takeError();
  RunCost Cost;
  Cost.EquivalenceSeconds = (*Store)->results().Compared.Seconds;
  Cost.CpuSeconds =
      Seconds(Usage->TotalTime).count() - Cost.EquivalenceSeconds.value_or(0);
  Cost.WallSeconds = Seconds(End - Start).count();
  Cost.PeakBytes = static_cast<int64_t>(Usage->PeakMemory) * 1024;
  if (llvm::Error Problem = readCounts(Summary, Cost))
    return Problem;
  return Cost;
}

} // namespace fep
