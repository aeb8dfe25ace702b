#include "verify/Debug.h"

#include "sandbox/Relocate.h"
#include "sandbox/Spawn.h"
#include "sandbox/Workers.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "verify/StandAloneRunner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include <filesystem>
#include <fmt/core.h>
#include <sys/resource.h>

namespace fep {

namespace fs = std::filesystem;

/// Commands for gdb. A test may be a script, and a framework may fork for each
/// case, so gdb stays attached to every process. gdb then stops whenever one of
/// them ends, which `pass-exits` skips. SIGSTOP is passed on because
/// Criterion's children stop themselves as they start.
static constexpr const char *FollowEveryProcess = R"(
set breakpoint pending on
set detach-on-fork off
set schedule-multiple on
set print inferior-events off
set print symbol-loading off
set print thread-events off
handle SIGSTOP SIGCONT nostop noprint pass
define pass-exits
  while $_thread == 0 && $_inferior != 1
    inferior 1
    continue
  end
end
define onward
  continue
  pass-exits
end
document onward
Continue, and do not stop when a child process of the test ends.
end
)";

std::optional<size_t> testToDebug(const Results &Stored,
                                  llvm::ArrayRef<Verdict> Column) {
  std::optional<size_t> Best;
  // A case says more of where to look than its program does.
  const auto Merit = [&](size_t Index) {
    return std::pair(std::min(Column[Index], Verdict::Different),
                     Stored.Tests[Index].CaseOf.has_value());
  };
  for (size_t Index = 0; Index < Column.size(); ++Index)
    if (isReached(Column[Index]) && (!Best || Merit(Index) > Merit(*Best)))
      Best = Index;
  return Best;
}

/// Has the debugger show the bare edit, without the directives that the
/// compiler got. Line numbers are the same.
static llvm::Error showEdit(const std::string &Path, const Program &Subject,
                            const Mutant &M) {
  std::error_code Missing;
  const auto Compiled = fs::last_write_time(Path, Missing);
  llvm::Error Problem =
      writeFile(Path, applyEdits(Subject.file(M.Where.File)->Text, M.Edits));
  fs::last_write_time(Path, Compiled, Missing);
  return Problem;
}

static llvm::Expected<std::string> breakpoint(const std::string &Path,
                                              unsigned Line) {
  // Between quotes, gdb knows no escape.
  const char Quote = llvm::is_contained(Path, '"') ? '\'' : '"';
  if (llvm::is_contained(Path, Quote) || llvm::is_contained(Path, '\n'))
    return badInput("gdb cannot name the file '" + printable(Path) + "'",
                    {"take line ends and quotes out of its path"});
  return fmt::format("break -source {0}{1}{0} -line {2}", Quote, Path, Line);
}

/// A script that gives the test its limits, its name and its input. The sandbox
/// would do that, but it must not apply them to the debugger too.
static std::string startScript(const Provenance &From, const Test &T) {
  constexpr unsigned Kibibyte = 1024;
  std::string Script =
      fmt::format("ulimit -f {}\n", From.Caps.OutputBytes / Kibibyte);
  if (From.Caps.MemoryBytes)
    Script += fmt::format("ulimit -d {}\n", From.Caps.MemoryBytes / Kibibyte);
  return Script + fmt::format("exec {}\"$@\" <{}\n",
                              T.isFromPool()
                                  ? "-a " + shellWord(From.ProgramName) + " "
                                  : "",
                              shellWord(T.Input.value_or("/dev/null")));
}

/// Wraps \p T in a project's test whose command starts the debugger on \p T.
static Test underDebugger(const Test &T, const std::string &Executable,
                          llvm::ArrayRef<std::string> Debugger,
                          const std::string &Commands) {
  Test Outer = {T.Name,
                T.Line,
                {"-q", "-x", Commands},
                std::nullopt,
                {Debugger.front(), T.Command.Directory, T.Command.Environment}};
  llvm::append_range(Outer.Arguments, Debugger.drop_front());
  Outer.Arguments.emplace_back("--args");
  // gdb does not load a script.
  if (llvm::file_magic Kind; llvm::identify_magic(Executable, Kind) ||
                             Kind == llvm::file_magic::unknown)
    Outer.Arguments.emplace_back("/usr/bin/env");
  Outer.Arguments.push_back(Executable);
  llvm::append_range(Outer.Arguments, T.Arguments);
  return Outer;
}

static llvm::Error runOnTerminal(const std::string &WorkFolder, Launch How,
                                 const Test &Debugger) {
  How.Caps.MemoryBytes = 0;
  How.Caps.OutputBytes = RLIM_INFINITY;
  How.OnTerminal = tcgetpgrp(STDIN_FILENO) == getpgrp();
  const auto TakeBack = [&] {
    if (How.OnTerminal)
      giveTerminal(getpgrp());
  };
  const InterruptHook Hook(TakeBack);
  llvm::Error Problem = runJobs(
      {.WorkFolder = WorkFolder, .ForDebugger = true}, 1,
      [&](Sandbox &Box, size_t) -> llvm::Expected<std::string> {
        llvm::Expected<Outcome> Run =
            Box.run(How, Debugger, [](const Running &) { return true; });
        if (!Run)
          return Run.takeError();
        if (Run->Status != ExitStatus())
          return broken("the debugger failed", {"its messages are above"});
        return "";
      },
      [](size_t, llvm::StringRef) { return llvm::Error::success(); });
  TakeBack();
  return Problem;
}

llvm::Error debug(const Results &Stored, const DebugPlan &Plan) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  auto Maker = makeBuilder({Stored, Flavor::Debugged, Plan.LinkFlags, Plan.Jobs,
                            Scratch->path("build")});
  if (!Maker)
    return Maker.takeError();
  // Only the original's build may download what a project needs.
  if (llvm::Error Problem = (*Maker)->build(nullptr, "").takeError())
    return Problem;
  llvm::Expected<Binary> Built =
      (*Maker)->build(&Plan.Change, Scratch->path("mutant"));
  if (!Built)
    return Built.takeError();
  if (Built->Path.empty())
    return broken("the mutant does not build stand-alone:\n" +
                      llvm::StringRef(Built->Messages).rtrim().str(),
                  {StandAloneRemedy});
  if (llvm::Error Problem = showEdit((*Maker)->shownAt(Plan.Change.Where.File),
                                     Stored.Subject, Plan.Change))
    return Problem;

  Test T = Stored.Tests[Plan.TestIndex];
  relocate(T, Stored.From.WorkFolder, Built->Path);
  const Location &Stop = Plan.Change.Where;
  auto Break = breakpoint((*Maker)->shownAt(Stop.File), Stop.Line);
  if (!Break)
    return Break.takeError();
  const std::string Start = Scratch->path("start.sh");
  const std::string Commands = Scratch->path("commands.gdb");
  if (llvm::Error Problem = writeFile(Start, startScript(Stored.From, T)))
    return Problem;
  if (llvm::Error Problem = writeFile(
          Commands,
          fmt::format("{}set exec-wrapper bash {}\n{}\nrun\npass-exits\n",
                      FollowEveryProcess, shellWord(Start), *Break)))
    return Problem;
  return runOnTerminal(
      T.isFromPool() ? Stored.From.WorkFolder : Built->Path,
      standAloneLaunch(Stored.From, *Built),
      underDebugger(T, T.isFromPool() ? Built->Path : T.Command.Executable,
                    Plan.Debugger, Commands));
}

} // namespace fep
