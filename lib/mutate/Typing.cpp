#include "mutate/Typing.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace fep {

QualType valueType(QualType Type) {
  Type = Type.getAtomicUnqualifiedType();
  if (const auto *Enumeration = Type->getAs<EnumType>();
      Enumeration && Enumeration->getDecl()->isComplete())
    Type = Enumeration->getDecl()->getIntegerType();
  return Type.getCanonicalType().getUnqualifiedType();
}

bool isInteger(QualType Type) { return valueType(Type)->isIntegerType(); }

bool isScalar(QualType Type) {
  return isInteger(Type) || valueType(Type)->isRealFloatingType();
}

std::string spell(QualType Type, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.Bool = false;
  return valueType(Type).getAsString(Policy);
}

static QualType promoted(QualType Type, const ASTContext &Context) {
  Type = valueType(Type);
  return Context.isPromotableIntegerType(Type)
             ? Context.getPromotedIntegerType(Type)
             : Type;
}

QualType promotedType(const Node &N, const ASTContext &Context) {
  const QualType Field =
      Context.isPromotableBitField(const_cast<Expr *>(&N.expr()));
  return Field.isNull() ? promoted(N.expr().getType(), Context) : Field;
}

/// The usual arithmetic conversions, on promoted types.
static QualType commonType(QualType A, QualType B, const ASTContext &Context) {
  if (isInteger(A) != isInteger(B))
    return isInteger(A) ? B : A;
  if (!isInteger(A))
    return Context.getFloatingTypeOrder(A, B) >= 0 ? A : B;
  if (Context.getIntegerTypeOrder(A, B) < 0)
    std::swap(A, B);
  // `long long` cannot hold every `unsigned long`.
  return A->isSignedIntegerType() && B->isUnsignedIntegerType() &&
                 Context.getIntWidth(A) == Context.getIntWidth(B)
             ? Context.getCorrespondingUnsignedType(A)
             : A;
}

static bool needsIntegers(const Node &N) {
  const auto *Op = N.as<BinaryOperator>();
  if (!Op)
    return N.is<ArraySubscriptExpr>() || isUnary(N, UO_Not) ||
           (N.is<CStyleCastExpr>() && N.expr().getType()->isPointerType());
  const BinaryOperatorKind Kind =
      Op->isCompoundAssignmentOp()
          ? BinaryOperator::getOpForCompoundAssignment(Op->getOpcode())
          : Op->getOpcode();
  const auto IsPointer = [](const Expr *E) {
    return E->IgnoreParenImpCasts()->getType()->canDecayToPointerType() ||
           E->IgnoreParenImpCasts()->getType()->isPointerType() ||
           E->getType()->isPointerType();
  };
  return Kind == BO_Rem || BinaryOperator::isShiftOp(Kind) ||
         BinaryOperator::isBitwiseOp(Kind) ||
         (Kind != BO_Comma &&
          (IsPointer(Op->getLHS()) || IsPointer(Op->getRHS())));
}

/// The type of \p N's parent once \p N has the type \p New.
static QualType parentType(const Node &N, QualType New,
                           const ASTContext &Context) {
  const Node &Parent = *N.Parent;
  const QualType Old = promotedType(Parent, Context);
  const Node &Last = *Parent.Children.back();
  const auto WithOther = [&](const Node &Other) {
    const QualType Type = promotedType(Other, Context);
    return isScalar(Type) ? commonType(New, Type, Context) : Old;
  };
  if (Parent.is<UnaryOperator>())
    return isUnary(Parent, UO_AddrOf) ? Old : New;
  if (Parent.Children.size() < 2)
    return Old;
  if (Parent.is<ConditionalOperator>())
    return WithOther(&N == &Last ? *Parent.Children.end()[-2] : Last);
  const auto *Op = Parent.as<BinaryOperator>();
  if (!Op || Op->isComparisonOp())
    return Old;
  if (Op->isAssignmentOp() || Op->isShiftOp())
    return &N == &Last ? Old : New;
  if (Op->isCommaOp())
    return New;
  return WithOther(&N == &Last ? *Parent.Children.front() : Last);
}

/// Both are passed in the same register, as the same bits.
static bool passedAlike(QualType A, QualType B, const ASTContext &Context) {
  const auto Size = [&](QualType Type) {
    return Context.getTypeSize(Type == Context.FloatTy ? Context.DoubleTy
                                                       : Type);
  };
  return isInteger(A) == isInteger(B) && Size(A) == Size(B);
}

/// `&x` has another type too, which only a conversion or a call puts up with.
static bool canTakeAddress(const Node &Address) {
  return Address.Use == Role::Converted || Address.Use == Role::Argument ||
         Address.Parent->is<CStyleCastExpr>();
}

Retyping retype(const Node &N, QualType New, const ASTContext &Context) {
  const QualType Own = N.expr().getType();
  // What is given an address may write there.
  if (isUnary(*N.Parent, UO_AddrOf))
    return {.IsLegal = Context.hasSameType(New, Own) ||
                       (canTakeAddress(*N.Parent) &&
                        (Own.isConstQualified() || !New.isConstQualified()))};

  Retyping Result;
  bool KeepsExactType = valueType(New) == valueType(Own);
  New = promoted(New, Context);
  for (const Node *At = &N;; At = At->Parent) {
    const QualType Old = promotedType(*At, Context);
    if (At->Use == Role::Fixed && (New != Old || !KeepsExactType))
      return {.IsLegal = isInteger(New) == isInteger(Old) && !N.isPlace(),
              .NeedsCast = true};
    if (New == Old)
      return Result;
    Result.Top = At;
    Result.MistypesArgument =
        At->Use == Role::Argument && !passedAlike(New, Old, Context);
    if (!isInteger(New) && needsIntegers(*At->Parent))
      return {.IsLegal = false};
    if (At->Use != Role::Operand)
      return Result;
    New = parentType(*At, New, Context);
    KeepsExactType = true;
  }
}

} // namespace fep
