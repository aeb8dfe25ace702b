// The constants that operators make up, as C and as the runtime holds them.

#ifndef FEP_MUTATE_SYNTAX_CONSTANTS_H
#define FEP_MUTATE_SYNTAX_CONSTANTS_H

#include "clang/AST/APValue.h"
#include "clang/AST/Type.h"

namespace fep {

/// A constant that can be written anywhere in a function.
struct Constant {
  /// As reports show it.
  std::string Name;
  /// As a primary expression.
  std::string Code;
  clang::QualType Type;
  /// As the runtime holds it, if it can.
  uint64_t Bits = 0;
};

/// \p Value fits \p Type, which has at most 64 bits.
Constant integerConstant(const llvm::APSInt &Value, clang::QualType Type,
                         const clang::ASTContext &Context);

/// Proteum's required constants for the scalar \p Reference.
std::vector<Constant> requiredConstants(const clang::Expr &Reference,
                                        const clang::ASTContext &Context);

/// The values of \p Type just above and just below \p Value, where it has them.
std::vector<Constant> nearConstants(const clang::APValue &Value,
                                    clang::QualType Type,
                                    const clang::ASTContext &Context);

} // namespace fep

#endif
