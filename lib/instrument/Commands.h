// How source files are to be compiled: from flags, or from a build's
// compile_commands.json.

#ifndef FEP_INSTRUMENT_COMMANDS_H
#define FEP_INSTRUMENT_COMMANDS_H

#include "model/Program.h"
#include "llvm/Support/Error.h"

namespace fep {

struct Inputs {
  /// The compilations of the C files.
  std::vector<Compilation> Commands;
  /// The paths of the C++ and assembly files, relative to the current folder.
  std::vector<std::string> Unmutated;
};

/// One compilation of each of \p Files, in the current folder.
llvm::Expected<Inputs> compilationsOf(llvm::ArrayRef<std::string> Files,
                                      llvm::ArrayRef<std::string> Flags);

/// Every compilation of \p Files in the build \p Build. If \p Files is empty,
/// every compilation of that build. \p Flags are added to each.
llvm::Expected<Inputs> compilationsIn(const std::string &Build,
                                      llvm::ArrayRef<std::string> Files,
                                      llvm::ArrayRef<std::string> Flags);

} // namespace fep

#endif
