#include "verify/Builder.h"

#include "model/CompilerFlags.h"
#include "support/Error.h"
#include "support/Resources.h"
#include "support/Toolchain.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

std::vector<std::string> flagsOf(Flavor Kind) {
  std::vector<std::string> Flags = {"-w", "-Qunused-arguments"};
  llvm::append_range(Flags, repeatabilityFlags());
  switch (Kind) {
  case Flavor::AsMeasured:
    break;
  case Flavor::Poisoned:
    Flags.emplace_back("-ftrivial-auto-var-init=pattern");
    [[fallthrough]];
  case Flavor::Sanitized:
    // Optimization can remove the very operation that is undefined. Array
    // bounds are among these checks; `bounds` would add one that traps without
    // a report, before AddressSanitizer can make one.
    Flags.insert(Flags.end(),
                 {"-O0", "-gline-tables-only",
                  "-fsanitize=address,undefined,float-cast-overflow",
                  "-fsanitize=pointer-compare,pointer-subtract",
                  "-fsanitize-recover=all"});
    break;
  case Flavor::RaceChecked:
    Flags.insert(Flags.end(), {"-O0", "-fsanitize=thread"});
    break;
  case Flavor::Debugged:
    Flags.insert(Flags.end(), {"-O0", "-g"});
    break;
  case Flavor::Traced:
    Flags.insert(Flags.end(),
                 {"-O0", "-gline-tables-only", "-gcolumn-info",
                  "-fpass-plugin=" + resourcePath("FepImpact.so")});
    break;
  case Flavor::Unoptimized:
  case Flavor::Optimized:
    Flags.emplace_back(Kind == Flavor::Optimized ? "-O2" : "-O0");
  }
  return Flags;
}

llvm::Error checkBuildable(const Results &Stored, llvm::StringRef Command) {
  if (Stored.isImported())
    return badInput(
        "cannot " + Command.str() +
            " these results: they were imported, so fep has nothing to build",
        {"measure the program with 'fep run' or 'fep record', in another "
         "--store"});
  const Recipe &Built = Stored.From.Built;
  if (llvm::is_contained({"cmake", "meson"}, Built.System) &&
      Built.Configure.empty())
    return badInput("cannot " + Command.str() +
                        " this project: fep does not know how its build was "
                        "configured",
                    {"repeat 'fep run' without --build"});
  for (const Compilation &Unit : Stored.Subject.Compilations)
    if (Unit.InSharedObject && Built.System.empty())
      return badInput(
          fmt::format("cannot {} this program: '{}' is part of a shared "
                      "library or plugin",
                      Command.str(), Unit.File),
          {"fep links one executable; measure a build that links this code "
           "statically"});
  return requireStoredClang(Stored.From.Compiler);
}

llvm::Error checkTestsRunApart(const Results &Stored, llvm::StringRef Command) {
  if (llvm::Error Problem = checkBuildable(Stored, Command))
    return Problem;
  const Recipe &Built = Stored.From.Built;
  if (Built.System.empty() || !Built.Build.empty())
    return llvm::Error::success();
  return badInput(
      "cannot " + Command.str() +
          " this project: fep cannot build its tests again without running "
          "them",
      {"give fep.toml a build command that makes them all, and a test command "
       "that only runs them; then repeat 'fep run'"});
}

llvm::Expected<std::unique_ptr<Builder>>
makeBuilder(const BuilderSetup &Setup) {
  return !Setup.Stored.From.isProject() ? makeProgramBuilder(Setup)
                                        : makeProjectBuilder(Setup);
}

} // namespace fep
