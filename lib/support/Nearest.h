// Finds what a user meant by a mistyped name.

#ifndef FEP_SUPPORT_NEAREST_H
#define FEP_SUPPORT_NEAREST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

/// The first of \p Names that is fewest edits from \p Typed, case aside. Empty
/// if there are no names.
std::string nearestName(llvm::StringRef Typed,
                        llvm::ArrayRef<std::string> Names);

} // namespace fep

#endif
