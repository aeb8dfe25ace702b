// Compiles and links with the Clang library that this process has loaded
// already. Starting Clang's own program takes about as long as compiling a
// small file does.

#ifndef FEP_INSTRUMENT_INPROCESS_H
#define FEP_INSTRUMENT_INPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <string>

namespace fep {

/// Tries to carry out Clang's \p Command, which compiles one file and does not
/// link, in a fork of this process. Its standard error goes to the file
/// \p Messages.
///
/// Returns whether it has made the object. If not, Clang's own program must run
/// the command: it knows more kinds of output, and how to report a failure.
bool compileInProcess(llvm::ArrayRef<std::string> Command,
                      const std::string &Messages);

/// Carries out Clang's \p Command if all that it does is to run the linker, and
/// returns the exit status. Otherwise does nothing.
std::optional<int> linkInProcess(llvm::ArrayRef<std::string> Command);

} // namespace fep

#endif
