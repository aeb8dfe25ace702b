// Records each time that the preprocessor comes to a file during a parse.

#ifndef FEP_MUTATE_SYNTAX_INCLUSIONS_H
#define FEP_MUTATE_SYNTAX_INCLUSIONS_H

#include "model/Unit.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace fep {

class Inclusions {
public:
  /// Collects all that \p PP reads from now on.
  explicit Inclusions(clang::Preprocessor &PP);

  /// The main file's inclusion is the first.
  const std::vector<Inclusion> &all() const { return All; }
  const Inclusion &of(clang::FileID File) const {
    return All[Entered.at(File)];
  }
  /// The user's files: all that were entered, except system headers.
  llvm::ArrayRef<clang::FileID> users() const { return Users; }

private:
  class Listener;

  std::vector<Inclusion> All;
  llvm::DenseMap<clang::FileID, unsigned> Entered;
  std::vector<clang::FileID> Users;
};

} // namespace fep

#endif
