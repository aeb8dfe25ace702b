#include "support/Nearest.h"

#include "llvm/ADT/STLExtras.h"

namespace fep {

std::string nearestName(llvm::StringRef Typed,
                        llvm::ArrayRef<std::string> Names) {
  const auto *Nearest =
      llvm::min_element(Names, [&](llvm::StringRef A, llvm::StringRef B) {
        return Typed.edit_distance_insensitive(A) <
               Typed.edit_distance_insensitive(B);
      });
  return Nearest == Names.end() ? "" : *Nearest;
}

} // namespace fep
