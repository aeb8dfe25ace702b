// Finds the conditions that must stay constant for a program to link.
//
// In `if (HAVE_ZLIB) inflate_all();` the compiler folds the condition and drops
// the call, so the function need not be defined anywhere. A mutant of that
// condition would not link, and nor would a schema that holds such a mutant.

#ifndef FEP_MUTATE_SYNTAX_DEADCODE_H
#define FEP_MUTATE_SYNTAX_DEADCODE_H

namespace clang {
class ASTContext;
class NamedDecl;
class Stmt;
} // namespace clang

namespace fep {

/// If \p Branch is an `if`, `while`, `switch`, `?:`, `&&` or `||` whose
/// condition is constant, returns the part that never runs. Otherwise returns
/// null. For a `switch` it returns the whole body, any of which may be skipped.
const clang::Stmt *skippedPart(const clang::Stmt &Branch,
                               const clang::ASTContext &Context);

/// Returns a name that the skipped part of \p Branch uses, and that neither
/// this unit nor a system library defines. Returns null if there is none.
const clang::NamedDecl *undefinedNameBehind(const clang::Stmt &Branch,
                                            const clang::ASTContext &Context);

} // namespace fep

#endif
