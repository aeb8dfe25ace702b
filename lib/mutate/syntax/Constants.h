// The constants that operators put into mutants, both as C text and as the bits
// that the runtime holds.

#ifndef FEP_MUTATE_SYNTAX_CONSTANTS_H
#define FEP_MUTATE_SYNTAX_CONSTANTS_H

#include "clang/AST/APValue.h"
#include "clang/AST/Type.h"

namespace fep {

/// A constant that can be written anywhere in a function.
struct Constant {
  /// The constant as reports show it.
  std::string Name;
  /// The constant as a primary expression of C, so it is safe in any context.
  std::string Code;
  clang::QualType Type;
  /// The constant as the runtime holds it, if the runtime has its type.
  uint64_t Bits = 0;
};

/// \p Value must fit \p Type, which must have at most 64 bits.
Constant integerConstant(const llvm::APSInt &Value, clang::QualType Type,
                         const clang::ASTContext &Context);

/// The constants that Proteum's operator CRCR puts in place of the scalar
/// \p Reference: 0, 1, -1 and the limits of its type.
std::vector<Constant> requiredConstants(const clang::Expr &Reference,
                                        const clang::ASTContext &Context);

/// The values just above and just below \p Value, as far as \p Type can hold
/// them. An integer changes by one, and a real by a tenth of itself.
std::vector<Constant> nearConstants(const clang::APValue &Value,
                                    clang::QualType Type,
                                    const clang::ASTContext &Context);

} // namespace fep

#endif
