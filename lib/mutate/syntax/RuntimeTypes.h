// Translates C's types and constants into the runtime's terms.

#ifndef FEP_MUTATE_SYNTAX_RUNTIMETYPES_H
#define FEP_MUTATE_SYNTAX_RUNTIMETYPES_H

#include "contract/abi.h"
#include "mutate/syntax/Typing.h"
#include "clang/AST/ASTContext.h"
#include <bit>

namespace fep {

/// Returns nothing for a type that the runtime cannot compute with, such as
/// `long double`.
inline std::optional<fep_type> runtimeType(clang::QualType Type,
                                           const clang::ASTContext &Context) {
  Type = valueType(Type);
  if (Type->isPointerType())
    return FEP_POINTER;
  if (Type->isBooleanType())
    return FEP_BOOL;
  if (Type == Context.FloatTy || Type == Context.DoubleTy)
    return Type == Context.FloatTy ? FEP_F32 : FEP_F64;
  if (!Type->isIntegerType() || Type->isBitIntType() ||
      Context.getIntWidth(Type) > 64)
    return std::nullopt;
  const int Rank = std::countr_zero(Context.getIntWidth(Type) / 8);
  return static_cast<fep_type>(FEP_I8 + 2 * Rank +
                               (Type->isSignedIntegerType() ? 0 : 1));
}

inline uint64_t realBits(double Value) {
  return std::bit_cast<uint64_t>(Value);
}

/// The value of an arithmetic constant, if the runtime has its type.
inline std::optional<uint64_t> constantBits(const clang::Expr &E,
                                            const clang::ASTContext &Context) {
  clang::Expr::EvalResult Result;
  if (!runtimeType(E.getType(), Context) ||
      !E.EvaluateAsRValue(Result, Context))
    return std::nullopt;
  if (Result.Val.isFloat())
    return realBits(Result.Val.getFloat().convertToDouble());
  if (Result.Val.isInt())
    return Result.Val.getInt().extOrTrunc(64).getZExtValue();
  return std::nullopt;
}

} // namespace fep

#endif
