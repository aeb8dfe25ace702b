#include "SubjectOptions.h"

#include "llvm/ADT/StringExtras.h"

namespace fep {

void SubjectOptions::declare(Options &Declared) {
  Line = &Declared;
  Provenance &From = Request.From;
  From.Engine = "auto";
  Declared.texts({"files", "FILE",
                  "The program's C, C++ and assembly files; with none, the "
                  "project in this folder"},
                 Request.Files);
  Declared.text({"--program", "EXE",
                 "Measure a program that fep-instrument built, instead"},
                Request.Program);
  Declared.text({"--tests", "POOL",
                 "The tests: the program's arguments, one "
                 "test a line, and optionally < FILE"},
                From.Pool);
  Declared.text({"--workdir", "DIR",
                 "Where tests run; by default the pool's "
                 "folder"},
                From.WorkFolder);
  Declared.text({"--build", "DIR",
                 "Use this CMake or Meson build, made with fep-instrument"},
                Request.Build);
  Declared.texts({"--configure-option", "ARG",
                  "For the project's cmake, meson setup or configure, before "
                  "those of fep.toml; may be repeated"},
                 ConfigureOptions);
  Declared.texts({"--skip-tests", "LIST",
                  "Leave out these tests of the project; * and ? match"},
                 SkipTests);
  Declared.trailing("The compiler's and the linker's flags", From.Flags);
}

void SubjectOptions::declareLimits(Options &Declared) {
  constexpr uint64_t Million = 1'000'000;
  Declared.real({"--timeout", "SECONDS", "For the original, on one test"},
                Request.From.Caps.TimeoutSeconds, 0.01, Million);
  Declared.integer({"--max-memory", "MB", "For each process; 0 for no limit"},
                   MemoryMegabytes, 0, Million);
  Declared.integer({"--max-output", "MB", "For standard output, and each file"},
                   OutputMegabytes, 1, Million);
}

std::string SubjectOptions::builtBy() const {
  if (!Request.Program.empty())
    return "--program";
  return Request.Build.empty() ? "" : "--build";
}

llvm::Error SubjectOptions::checkUsage() const {
  const Provenance &From = Request.From;
  if (!ConfigureOptions.empty() &&
      (!Request.isForProject() || !Request.Build.empty()))
    return badInput("--configure-option is for a project that fep builds",
                    {"leave it out, or the files, --program and --build"});
  if (Request.isForProject()) {
    if (From.Pool.empty() && From.WorkFolder.empty() && From.Flags.empty())
      return llvm::Error::success();
    return badInput(
        "no program to measure",
        {"name its C files, as in: fep run prog.c --tests pool.txt",
         "a project has its own tests and flags; fep.toml changes them"});
  }
  if (!Request.Build.empty() || !SkipTests.empty())
    return badInput("--build and --skip-tests are for a project",
                    {"leave out the files and the pool"});
  if (From.Pool.empty())
    return badInput("no tests", {"give --tests a file with the program's "
                                 "arguments, one test a line"});
  if (!Request.Program.empty() &&
      (!Request.Files.empty() || !From.Flags.empty()))
    return badInput("--program is already built",
                    {"give either it, or C files and their flags"});
  return llvm::Error::success();
}

void SubjectOptions::applyLimits() {
  Limits &Caps = Request.From.Caps;
  const auto Apply = [&]<typename T>(const std::string &Key, T &Limit) {
    if (const auto InFile = Request.Settings.Limits.find(Key);
        InFile != Request.Settings.Limits.end() && !Line->given("--" + Key))
      Limit = static_cast<T>(InFile->second);
  };
  // A project's tests may write as much as their sandbox holds.
  if (Request.isForProject() && !Line->given("--max-output"))
    OutputMegabytes = 1024;
  Apply("step-factor", Caps.StepFactor);
  Apply("step-floor", Caps.StepFloor);
  Apply("timeout", Caps.TimeoutSeconds);
  Apply("max-memory", MemoryMegabytes);
  Apply("max-output", OutputMegabytes);
  Caps.MemoryBytes = MemoryMegabytes << 20;
  Caps.OutputBytes = OutputMegabytes << 20;
}

llvm::Error SubjectOptions::read(const CommonOptions &Common) {
  if (llvm::Error Problem = checkUsage())
    return Problem;
  Config &File = Request.Settings;
  if (Request.isForProject())
    if (llvm::Error Problem = readConfig(ConfigPath).moveInto(File))
      return Problem;
  File.ConfigureOptions.insert(File.ConfigureOptions.begin(),
                               ConfigureOptions.begin(),
                               ConfigureOptions.end());
  if (!SkipTests.empty())
    File.SkipTests.clear();
  for (const std::string &List : SkipTests)
    for (const llvm::StringRef Pattern : llvm::split(List, ','))
      File.SkipTests.push_back(Pattern.str());
  applyLimits();
  Request.Store = Common.Store;
  Request.Jobs = Common.Jobs;
  Request.From.FepVersion = version();
  Request.From.Seed = Common.Seed;
  Request.From.Arguments = Common.Arguments;
  return llvm::Error::success();
}

} // namespace fep
