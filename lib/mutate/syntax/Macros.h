// Records the macros that a parse expands or tests, and where it does so.

#ifndef FEP_MUTATE_SYNTAX_MACROS_H
#define FEP_MUTATE_SYNTAX_MACROS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <vector>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace fep {

struct Macro {
  llvm::StringRef Name;
  const clang::MacroInfo *Info = nullptr;
};

class Macros {
public:
  struct Use {
    const Macro *Of;
    /// The place in a file: the outermost macro call, or the whole of the
    /// conditional that tests the macro.
    clang::SourceRange Where;
  };

  /// Collects all that \p PP does from now on.
  explicit Macros(clang::Preprocessor &PP);

  /// The macro in whose definition a token is spelled, or null.
  const Macro *definedAround(clang::SourceLocation Spelling) const;
  /// The uses of the user's macros in the user's files.
  llvm::ArrayRef<Use> uses() const { return Uses; }

private:
  class Listener;

  /// The macros, by the location of the name in each definition.
  std::map<clang::SourceLocation, Macro> Definitions;
  std::vector<Use> Uses;
};

} // namespace fep

#endif
