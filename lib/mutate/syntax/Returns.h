// Finds the calls that do not return. Much C code never declares that, as in
// `static void die(void) { exit(1); }`.

#ifndef FEP_MUTATE_SYNTAX_RETURNS_H
#define FEP_MUTATE_SYNTAX_RETURNS_H

#include "clang/AST/Expr.h"

namespace fep {

class Returns {
public:
  /// Returns false only if the callee is declared never to return, or if its
  /// body shows that it cannot.
  bool mayReturn(const clang::CallExpr &Call);

private:
  bool reachesEnd(const clang::FunctionDecl &Definition);

  llvm::DenseMap<const clang::FunctionDecl *, bool> Known;
  unsigned Nesting = 0;
};

} // namespace fep

#endif
