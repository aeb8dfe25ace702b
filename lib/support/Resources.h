// The files that ship beside the tools: plugins and the runtime.

#ifndef FEP_SUPPORT_RESOURCES_H
#define FEP_SUPPORT_RESOURCES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// The absolute path of \p Name in `lib/fep`, beside the running tool's `bin`.
std::string resourcePath(llvm::StringRef Name);

} // namespace fep

#endif
