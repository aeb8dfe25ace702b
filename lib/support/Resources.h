// Where the tools find each other, the plugins, the runtime and the compiler.

#ifndef FEP_SUPPORT_RESOURCES_H
#define FEP_SUPPORT_RESOURCES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// The absolute path of \p Name in `lib/fep`, beside the running tool's `bin`.
std::string resourcePath(llvm::StringRef Name);

/// The absolute path of the tool \p Name, beside the running one.
std::string toolPath(llvm::StringRef Name);

/// The Clang that builds measured programs. It can load the plugins.
std::string clangPath();

} // namespace fep

#endif
