#include "mutate/syntax/Typing.h"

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

unsigned widthOf(const FieldDecl &BitField) {
  return BitField.getBitWidth()
      ->EvaluateKnownConstInt(BitField.getASTContext())
      .getZExtValue();
}

QualType promotedType(const FieldDecl &BitField) {
  const ASTContext &Context = BitField.getASTContext();
  const unsigned Width = widthOf(BitField);
  const QualType Type = valueType(BitField.getType());
  if (Type->isBitIntType() || Width > Context.getIntWidth(Context.IntTy))
    return Type;
  return Width < Context.getIntWidth(Context.IntTy) ||
                 Type->isSignedIntegerType()
             ? Context.IntTy
             : Context.UnsignedIntTy;
}

static QualType decayed(QualType Type, const ASTContext &Context) {
  return valueType(Context.getAdjustedParameterType(Type));
}

QualType operandType(const Node &N, const ASTContext &Context) {
  return N.expr().getSourceBitField() ? promotedType(N, Context)
                                      : decayed(N.expr().getType(), Context);
}

bool pointsAlike(QualType New, QualType Old, const ASTContext &Context) {
  Qualifiers Added, Kept;
  return New->isPointerType() && Old->isPointerType() &&
         Context.hasSameType(
             Context.getUnqualifiedArrayType(New->getPointeeType(), Added),
             Context.getUnqualifiedArrayType(Old->getPointeeType(), Kept)) &&
         (Kept == Added || Kept.isStrictSupersetOf(Added));
}

std::optional<uint64_t> strideOf(QualType Element, const ASTContext &Context) {
  if (Element->isVoidType() || Element->isFunctionType())
    return 1;
  if (Element->isIncompleteType() || !Element->isConstantSizeType())
    return std::nullopt;
  return Context.getTypeSizeInChars(Element).getQuantity();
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

static std::optional<Operation> onNumbers(QualType Left,
                                          BinaryOperatorKind Kind,
                                          QualType Right,
                                          const ASTContext &Context) {
  if (BinaryOperator::isComparisonOp(Kind))
    return Operation{Context.IntTy};
  if ((Kind == BO_Rem || BinaryOperator::isShiftOp(Kind) ||
       BinaryOperator::isBitwiseOp(Kind)) &&
      !(isInteger(Left) && isInteger(Right)))
    return std::nullopt;
  Left = promoted(Left, Context);
  return Operation{BinaryOperator::isShiftOp(Kind)
                       ? Left
                       : commonType(Left, promoted(Right, Context), Context)};
}

/// One of \p Left and \p Right is a pointer.
static std::optional<Operation> onPointers(QualType Left,
                                           BinaryOperatorKind Kind,
                                           QualType Right,
                                           const ASTContext &Context) {
  const bool AreAlike =
      pointsAlike(Left, Right, Context) || pointsAlike(Right, Left, Context);
  if (BinaryOperator::isComparisonOp(Kind))
    return AreAlike ? std::optional(Operation{Context.IntTy}) : std::nullopt;
  if (Kind == BO_Add && isInteger(Left))
    std::swap(Left, Right);
  if (!BinaryOperator::isAdditiveOp(Kind) || !Left->isPointerType() ||
      !(isInteger(Right) || (AreAlike && Kind == BO_Sub)))
    return std::nullopt;
  const QualType Element = Left->getPointeeType();
  if (Element->isIncompleteType() && !Element->isVoidType())
    return std::nullopt;
  return Operation{AreAlike ? valueType(Context.getPointerDiffType()) : Left,
                   strideOf(Element, Context).value_or(0)};
}

/// On complex numbers and vectors, an operator is exchanged only for one that
/// all such types support, and that keeps the result's type.
static bool suitsAnyNumbers(BinaryOperatorKind Old, BinaryOperatorKind New) {
  const auto BothIn = [&](std::initializer_list<BinaryOperatorKind> Family) {
    return llvm::is_contained(Family, Old) && llvm::is_contained(Family, New);
  };
  return BothIn({BO_EQ, BO_NE}) || BothIn({BO_Add, BO_Sub, BO_Mul, BO_Div}) ||
         BothIn({BO_AddAssign, BO_SubAssign, BO_MulAssign, BO_DivAssign});
}

std::optional<Operation> operate(const Node &N, BinaryOperatorKind Kind,
                                 const ASTContext &Context) {
  const QualType Left = operandType(*N.Children.front(), Context);
  const QualType Right = operandType(*N.Children.back(), Context);
  const auto IsPlain = [](QualType Type) {
    return isScalar(Type) || Type->isPointerType();
  };
  if (!IsPlain(Left) || !IsPlain(Right))
    return suitsAnyNumbers(N.as<BinaryOperator>()->getOpcode(), Kind)
               ? std::optional(Operation{operandType(N, Context)})
               : std::nullopt;
  // Operands that are compared already can be compared in any other way.
  if (BinaryOperator::isLogicalOp(Kind) ||
      (BinaryOperator::isComparisonOp(Kind) &&
       N.as<BinaryOperator>()->isComparisonOp()))
    return Operation{Context.IntTy};
  // A null pointer constant is no integer, and has no elements.
  if (llvm::any_of(N.Children, std::mem_fn(&Node::isNullPointer)))
    return std::nullopt;

  const bool AreNumbers = isScalar(Left) && isScalar(Right);
  if (Kind == BO_Assign)
    return AreNumbers ? std::optional(Operation{Left}) : std::nullopt;
  const bool Assigns = BinaryOperator::isCompoundAssignmentOp(Kind);
  if (Assigns)
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  if (Assigns && !isScalar(Right))
    return std::nullopt;
  std::optional<Operation> Result =
      (AreNumbers ? onNumbers : onPointers)(Left, Kind, Right, Context);
  if (Result && Assigns)
    Result->Type = operandType(N, Context);
  return Result;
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
         (Kind != BO_Comma && !BinaryOperator::isLogicalOp(Kind) &&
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

/// Whether arguments of types \p A and \p B are passed in the same register, as
/// the same bits.
static bool passedAlike(QualType A, QualType B, const ASTContext &Context) {
  const auto Size = [&](QualType Type) {
    return Context.getTypeSize(Type == Context.FloatTy ? Context.DoubleTy
                                                       : Type);
  };
  return isInteger(A) == isInteger(B) && Size(A) == Size(B);
}

/// If `x` changes its type, so does `&x`. Returns whether the use of the
/// address allows that.
static bool canTakeAddress(const Node &Address) {
  if (Address.Use == Role::Converted)
    return Address.Whole->getType()->isVoidPointerType();
  return Address.Use == Role::Argument || Address.Use == Role::Truth ||
         Address.Use == Role::Discarded || Address.Parent->is<CStyleCastExpr>();
}

/// An array whose rows or qualifiers differ from those of \p N can replace it
/// in two cases: all its subscripts are given, or those given leave a row that
/// decays to a compatible pointer.
static Retyping retypeArray(const Node &N, QualType New,
                            const ASTContext &Context) {
  const Node *At = &N;
  while (At->Parent->is<ArraySubscriptExpr>() ||
         isUnary(*At->Parent, UO_Deref)) {
    const Node &Row = *At->Parent;
    if (!Row.expr().getType()->isArrayType() ||
        !New->getPointeeType()->isArrayType())
      return {.IsLegal = Row.expr().getType()->isArrayType() ==
                         New->getPointeeType()->isArrayType(),
              .Top = At,
              .MovesElements = true};
    New = decayed(New->getPointeeType(), Context);
    if (!Row.isPlace() && Row.Use != Role::Fixed &&
        pointsAlike(New, decayed(Row.expr().getType(), Context), Context))
      return {.Top = At, .MovesElements = true};
    At = &Row;
  }
  return {.IsLegal = false};
}

/// Retypes where the old or the new type is not a scalar. Such a change cannot
/// be followed through an operator.
static Retyping retypeOther(const Node &N, QualType New,
                            const ASTContext &Context) {
  const QualType Own = N.expr().getType();
  if (N.isPlace())
    return {.IsLegal = valueType(New) == valueType(Own)};
  const QualType Old = decayed(Own, Context);
  New = decayed(New, Context);
  if (New == Old)
    return {};
  if (N.Use == Role::Discarded || (N.Use == Role::Truth && New->isScalarType()))
    return {.Top = &N};
  if (N.Use != Role::Fixed && pointsAlike(New, Old, Context))
    return {};
  if (New->isPointerType() && Old->isPointerType())
    return retypeArray(N, New, Context);
  return {.IsLegal = false};
}

Retyping retype(const Node &N, QualType New, const ASTContext &Context) {
  const QualType Own = N.expr().getType();
  const bool AreScalars = isScalar(New) && isScalar(Own);
  // Code that is given the address may write there, so `const` must not be
  // added.
  if (isUnary(*N.Parent, UO_AddrOf))
    return {.IsLegal = Context.hasSameType(New, Own) ||
                       (AreScalars && canTakeAddress(*N.Parent) &&
                        (Own.isConstQualified() || !New.isConstQualified()))};
  if (!AreScalars)
    return retypeOther(N, New, Context);

  Retyping Result;
  bool KeepsExactType = valueType(New) == valueType(Own) ||
                        valueType(New) == operandType(N, Context);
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
