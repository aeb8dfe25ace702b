// The rules that replace an operand by another variable, field, element or
// constant.

#include "mutate/operators/Rules.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace fep {
namespace {

/// What the code around a reference does with the object, or with a part of it.
struct Access {
  bool Writes = false;
  /// The object's address goes to code that may do anything with it.
  bool Escapes = false;
  bool NeedsAddress = false;
};

Access accessTo(const Node &Reference) {
  Access Found;
  for (const Node *At = &Reference;; At = At->Parent) {
    const Node &Parent = *At->Parent;
    const Shape Own = shapeOf(writtenType(*At));
    // A parameter's array is a pointer, which can itself be assigned.
    const bool Decays = Own == Shape::Array && !At->isPlace();
    const bool Selects =
        Decays ? Parent.is<ArraySubscriptExpr, MemberExpr>() ||
                     isUnary(Parent, UO_Deref)
               : Own == Shape::Structure && Parent.is<MemberExpr>();
    Found.Escapes = (Decays && !Selects) || isUnary(Parent, UO_AddrOf);
    Found.NeedsAddress |= Decays || Found.Escapes;
    if (!Selects) {
      Found.Writes = At->isPlace() && !Found.Escapes;
      return Found;
    }
  }
}

/// What could take a reference's place.
struct Object {
  /// The type as it was declared, with its qualifiers.
  QualType Written;
  /// The type of an expression that names the object.
  QualType Type;
  bool HasAddress = true;
  bool IsObject = true;
};

class Replacer {
public:
  explicit Replacer(Site &S)
      : S(S), Context(S.context()), Own(writtenType(S.node())),
        Needs(accessTo(S.node())) {}

  /// Makes a mutant if \p Other has the same shape as the site, and allows all
  /// that the code does with the site. \p Code replaces the tokens \p Range.
  void offer(const Object &Other, TokenRange Range, std::string Code,
             std::string Shown, Meaning Means, bool IsKnownAlike = false) {
    const unsigned Qualifiers = qualifiersOf(Other.Written);
    if (!(IsKnownAlike || isAlike(Other.Written)) ||
        (Needs.NeedsAddress && !Other.HasAddress) ||
        (S.node().isPlace() && !Other.IsObject) ||
        (Needs.Writes && (Qualifiers & Qualifiers::Const)) ||
        (Needs.Escapes && (Qualifiers & ~qualifiersOf(Own))))
      return;
    S.addExpression(Other.Type, {{Range, std::move(Code)}}, std::move(Shown),
                    std::move(Means), Range);
  }

private:
  unsigned qualifiersOf(QualType Type) const {
    return Context.getBaseElementType(Type).getCVRQualifiers() &
           ~Qualifiers::Restrict;
  }

  unsigned rankOf(QualType Type) const {
    const ArrayType *Array = Context.getAsArrayType(Type);
    return Array ? 1 + rankOf(Array->getElementType()) : 0;
  }

  /// Whether \p Other has the site's shape. `retype` decides later whether the
  /// type also fits the code around the site.
  bool isAlike(QualType Other) const {
    if (shapeOf(Other) != shapeOf(Own))
      return false;
    if (shapeOf(Own) == Shape::Scalar)
      return true;
    if (shapeOf(Own) == Shape::Pointer)
      return pointsAlike(valueType(Other), valueType(Own), Context);
    return rankOf(Other) == rankOf(Own) &&
           Context.hasSameUnqualifiedType(Context.getBaseElementType(Other),
                                          Context.getBaseElementType(Own));
  }

  Site &S;
  const ASTContext &Context;
  QualType Own;
  Access Needs;
};

} // namespace

void useValues(Site &S, ArrayRef<Constant> Values) {
  for (const Constant &Value : Values)
    S.addExpression(Value.Type, {{S.node().Range, Value.Code}}, Value.Name,
                    meaning::Value{Value.Type, Value.Bits});
}

void useVariables(Site &S, Among Where) {
  const Node &N = S.node();
  std::vector<const VarDecl *> Variables;
  if (Where != Among::Locals)
    Variables = S.around().globals(N);
  if (Where != Among::Globals)
    llvm::append_range(Variables, S.around().locals(N));
  const auto *Own = N.as<DeclRefExpr>();
  Replacer Here(S);
  for (const VarDecl *Variable : Variables) {
    if (Own &&
        Own->getDecl()->getCanonicalDecl() == Variable->getCanonicalDecl())
      continue;
    const std::string Name = Variable->getName().str();
    Here.offer({writtenType(*Variable), Variable->getType(),
                Variable->getStorageClass() != SC_Register},
               N.Range, Name, Name, meaning::Variable{Variable});
  }
}

void useCompatibleVariables(Site &S, ArrayRef<const VarDecl *> Variables) {
  const Node &N = S.node();
  const auto *Own = N.as<DeclRefExpr>();
  Replacer Here(S);
  for (const VarDecl *Variable : Variables) {
    const QualType Type = Variable->getType();
    const bool IsOtherShape =
        Type->isArrayType() != N.expr().getType()->isArrayType();
    if ((Own &&
         Own->getDecl()->getCanonicalDecl() == Variable->getCanonicalDecl()) ||
        !areCompatible(Type, N.expr().getType(), S.context()) ||
        (IsOtherShape && N.isPlace()))
      continue;
    const std::string Name = Variable->getName().str();
    Here.offer({Type, Type, Variable->getStorageClass() != SC_Register},
               N.Range, Name, Name,
               IsOtherShape ? Meaning(meaning::Compiled{})
                            : meaning::Variable{Variable},
               /*IsKnownAlike=*/true);
  }
}

void useFields(Site &S) {
  const Node &N = S.node();
  const MemberExpr &Member = *N.as<MemberExpr>();
  const auto *Own = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Own || isAnonymousMember(N))
    return;
  const ASTContext &Context = S.context();
  const QualType Base = Member.getBase()->getType();
  const Qualifiers Inherited =
      (Member.isArrow() ? Base->getPointeeType() : Base).getQualifiers();
  Replacer Here(S);
  for (const FieldDecl *Other : Own->getParent()->fields()) {
    const QualType Type = Context.getQualifiedType(Other->getType(), Inherited);
    const bool IsAlike =
        isScalar(Own->getType())
            ? isInteger(Type) == isInteger(Own->getType())
            : Context.hasSameUnqualifiedType(Type, Own->getType());
    if (Other == Own || !Other->getIdentifier() || !IsAlike ||
        (Other->isBitField() && N.Use == Role::Fixed))
      continue;
    const std::string Name = Other->getName().str();
    Here.offer({Type, Other->isBitField() ? promotedType(*Other) : Type,
                !Other->isBitField()},
               {N.Range.End - 1, N.Range.End}, Name, Name,
               meaning::Field{Other});
  }
}

/// Whether \p N is a variable declared `register`, or a member of one.
static bool isInRegister(const Node &N) {
  if (const auto *Name = N.as<DeclRefExpr>())
    return isa<VarDecl>(Name->getDecl()) &&
           cast<VarDecl>(Name->getDecl())->getStorageClass() == SC_Register;
  return N.is<MemberExpr>() && !N.as<MemberExpr>()->isArrow() &&
         !N.Children.empty() && isInRegister(*N.Children.front());
}

void useElements(Site &S) {
  const Node &N = S.node();
  Replacer Here(S);
  for (const Node *Element : S.around().elements(N)) {
    const Expr &E = Element->expr();
    if (E.refersToBitField() && N.Use == Role::Fixed)
      continue;
    const std::string Code = S.tokens().expanded(Element->Range);
    // `*p` needs parentheses, or a following `++` would bind to `p`.
    Here.offer({E.getType(),
                E.refersToBitField() ? promotedType(*Element, S.context())
                                     : E.getType(),
                E.isOrdinaryOrBitFieldObject() && !E.refersToBitField() &&
                    !isInRegister(*Element),
                E.isLValue() && E.isOrdinaryOrBitFieldObject()},
               N.Range, Element->is<UnaryOperator>() ? "(" + Code + ")" : Code,
               S.shown(Element->Range), meaning::Copy{Element});
  }
}

void useConstants(Site &S) { useValues(S, S.around().constants(S.node())); }

void useRequiredConstants(Site &S) {
  useValues(S, requiredConstants(S.node().expr(), S.context()));
}

void useNearConstants(Site &S) {
  Expr::EvalResult Own;
  if (S.node().expr().EvaluateAsRValue(Own, S.context()))
    useValues(S, nearConstants(Own.Val, S.type(), S.context()));
}

} // namespace fep
