// Finds a unit's static variables that have initializers, and the places where
// Clang may fold the `const` ones into other code.
//
// The operator `dsa` writes to a variable when the program is loaded. Code into
// which the old value was folded would not see that write.

#ifndef FEP_MUTATE_SYNTAX_STATICUSES_H
#define FEP_MUTATE_SYNTAX_STATICUSES_H

#include "mutate/syntax/Tokens.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"

namespace fep {

class StaticUses {
public:
  /// \p Evaluated holds the tokens that name a variable in a function's tree.
  StaticUses(const clang::ASTContext &Context, const Tokens &Stream,
             const llvm::DenseSet<unsigned> &Evaluated);

  /// The definitions outside system headers, in the order of their tokens.
  llvm::ArrayRef<const clang::VarDecl *> variables() const { return Variables; }

  /// The tokens at which Clang could fold the value of \p Variable, and where
  /// the schema must prevent that. Returns nothing if some use may need the
  /// variable as a constant.
  std::optional<std::vector<unsigned>>
  foldableNames(const clang::VarDecl &Variable) const;

private:
  class Finder;

  struct Uses {
    std::vector<unsigned> Evaluated;
    /// The statics whose initializers hold this variable's address.
    std::vector<const clang::VarDecl *> Holders;
    bool MustFold = false;
  };

  std::vector<const clang::VarDecl *> Variables;
  /// The uses of each `const` static, by its canonical declaration.
  llvm::DenseMap<const clang::VarDecl *, Uses> OfConstants;
};

} // namespace fep

#endif
