// Finds constants that a program needs in order to link.
//
// In `if (HAVE_ZLIB) inflate_all();` the compiler folds the condition and drops
// the call, so nothing need define the function. A mutant of that condition, or
// a schema that could choose one, would not link.

#ifndef FEP_MUTATE_DEADCODE_H
#define FEP_MUTATE_DEADCODE_H

namespace clang {
class ASTContext;
class NamedDecl;
class Stmt;
} // namespace clang

namespace fep {

/// If \p Branch is an `if`, `while`, `switch`, `?:`, `&&` or `||` on a
/// constant, a name in the code that it skips which neither this unit nor a
/// system library defines. Otherwise null.
const clang::NamedDecl *undefinedNameBehind(const clang::Stmt &Branch,
                                            const clang::ASTContext &Context);

} // namespace fep

#endif
