// The LLVM that fep runs on, and whether a Clang belongs to it. Any other
// would fail to load the plugins, or crash in them.

#ifndef FEP_SUPPORT_TOOLCHAIN_H
#define FEP_SUPPORT_TOOLCHAIN_H

#include "llvm/Support/Error.h"
#include <string>

namespace fep {

/// Of the library that is loaded, as in `19.1.7`.
std::string llvmVersion();

/// Fails unless `clangPath()` is a Clang of that major version.
llvm::Error requireClang();

/// The same for the compiler that a store's results were measured with.
llvm::Error requireStoredClang(const std::string &Path);

} // namespace fep

#endif
