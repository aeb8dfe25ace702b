// Finds what a user meant by a mistyped name.

#ifndef FEP_SUPPORT_NEAREST_H
#define FEP_SUPPORT_NEAREST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// Returns the name among \p Names that is the fewest edits from \p Typed,
/// ignoring case. The first wins a tie. Returns "" if there are no names.
std::string nearestName(llvm::StringRef Typed,
                        llvm::ArrayRef<std::string> Names);

} // namespace fep

#endif
