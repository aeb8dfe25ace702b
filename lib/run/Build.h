// Builds C files into one instrumented program.

#ifndef FEP_RUN_BUILD_H
#define FEP_RUN_BUILD_H

#include "support/ScratchFolder.h"
#include <vector>

namespace fep {

struct BuildRequest {
  std::vector<std::string> Files;
  /// For the compiler and the linker.
  std::vector<std::string> Flags;
  /// As `FEP_OPERATORS` takes them.
  std::string Operators;
  unsigned Jobs = 1;
};

struct BuiltProgram {
  std::string Executable;
  bool IsStatic = false;
};

llvm::Expected<BuiltProgram> buildProgram(const BuildRequest &Request,
                                          const ScratchFolder &Into);

} // namespace fep

#endif
