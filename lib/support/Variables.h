// Looks up a variable in a list of `NAME=value` entries that override our own
// environment.

#ifndef FEP_SUPPORT_VARIABLES_H
#define FEP_SUPPORT_VARIABLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdlib>
#include <string>

namespace fep {

/// Returns the last value that \p Variables give to \p Name. If they give none,
/// returns the value in our own environment, or "".
inline std::string valueOf(llvm::StringRef Name,
                           llvm::ArrayRef<std::string> Variables = {}) {
  for (llvm::StringRef Entry : llvm::reverse(Variables))
    if (Entry.consume_front(Name) && Entry.consume_front("="))
      return Entry.str();
  return llvm::StringRef(std::getenv(Name.str().c_str())).str();
}

} // namespace fep

#endif
