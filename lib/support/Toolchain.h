// Tells which LLVM fep runs on, and checks that a Clang has the same major
// version. Any other Clang would fail to load fep's plugins, or crash in them.

#ifndef FEP_SUPPORT_TOOLCHAIN_H
#define FEP_SUPPORT_TOOLCHAIN_H

#include "llvm/Support/Error.h"
#include <string>

namespace fep {

/// The version of the LLVM library that is loaded, as in `19.1.7`.
std::string llvmVersion();

/// Fails unless `clangPath()` is a Clang of the major version that fep was
/// built with.
llvm::Error requireClang();

/// Like `requireClang`, for the compiler at \p Path that a store's results were
/// measured with.
llvm::Error requireStoredClang(const std::string &Path);

} // namespace fep

#endif
