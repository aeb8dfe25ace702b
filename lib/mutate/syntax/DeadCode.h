// Finds constants that a program needs in order to link.
//
// In `if (HAVE_ZLIB) inflate_all();` the compiler folds the condition and drops
// the call, so nothing need define the function. A mutant of that condition, or
// a schema that could choose one, would not link.

#ifndef FEP_MUTATE_SYNTAX_DEADCODE_H
#define FEP_MUTATE_SYNTAX_DEADCODE_H

namespace clang {
class ASTContext;
class NamedDecl;
class Stmt;
} // namespace clang

namespace fep {

/// If \p Branch is an `if`, `while`, `switch`, `?:`, `&&` or `||` on a
/// constant, what it never runs. Of a `switch`, that may be any of its body.
const clang::Stmt *skippedPart(const clang::Stmt &Branch,
                               const clang::ASTContext &Context);

/// A name in what \p Branch skips which neither this unit nor a system library
/// defines, or null.
const clang::NamedDecl *undefinedNameBehind(const clang::Stmt &Branch,
                                            const clang::ASTContext &Context);

} // namespace fep

#endif
