// Where the tools find each other, the plugins, the runtime and the compiler.

#ifndef FEP_SUPPORT_RESOURCES_H
#define FEP_SUPPORT_RESOURCES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep {

/// The absolute path of \p Name in `lib/fep`, beside the running tool's `bin`.
std::string resourcePath(llvm::StringRef Name);

/// The absolute path of the tool \p Name, beside the running one.
std::string toolPath(llvm::StringRef Name);

/// Returns the `NAME=value` entries that preload the runtime. They append to
/// the lists, such as LD_PRELOAD, that \p Environment sets, or else to those of
/// our own environment.
std::vector<std::string>
preloadVariables(llvm::ArrayRef<std::string> Environment = {});

/// The Clang that builds measured programs. `FEP_CLANG` overrides it.
std::string clangPath();

} // namespace fep

#endif
