// Builds source files into one instrumented program.

#ifndef FEP_RUN_BUILD_H
#define FEP_RUN_BUILD_H

#include "model/Choice.h"
#include "model/Program.h"
#include "support/Clock.h"
#include "support/ScratchFolder.h"
#include <vector>

namespace fep {

struct BuildRequest {
  std::vector<std::string> Files;
  /// For the compiler and the linker.
  std::vector<std::string> Flags;
  Choice Wanted;
  unsigned Jobs = 1;
  /// At this time the build stops, with the error `OutOfTime`.
  std::optional<Clock::time_point> Deadline = {};
};

struct BuiltProgram {
  std::string Executable;
  bool IsStatic = false;
  /// The compilations of the program's C++ and assembly files, which get no
  /// mutants.
  std::vector<Compilation> PassedThrough;
};

llvm::Expected<BuiltProgram> buildProgram(const BuildRequest &Request,
                                          const ScratchFolder &Into);

} // namespace fep

#endif
