// The rules of Proteum/IM's interface operators (Delamaro, Maldonado and
// Mathur).

#include "mutate/operators/Rules.h"
#include "mutate/syntax/RuntimeTypes.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace fep {

static QualType decayed(QualType Type, const ASTContext &Context) {
  return valueType(Context.getAdjustedParameterType(Type));
}

bool areCompatible(QualType One, QualType Other, const ASTContext &Context) {
  if (isScalar(One) && isScalar(Other))
    return isInteger(One) == isInteger(Other);
  return Context.hasSameType(decayed(One, Context), decayed(Other, Context));
}

static const VarDecl *variableAt(const Node &N) {
  const auto *Name = N.as<DeclRefExpr>();
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

/// Whether \p N names a parameter, or a global that the file defines.
static bool isInterfaceVariable(const Node &N) {
  const VarDecl *Own = variableAt(N);
  return Own && (isa<ParmVarDecl>(Own) ||
                 (Own->isFileVarDecl() &&
                  Own->hasDefinition() != VarDecl::DeclarationOnly));
}

static bool namesInterfaceVariable(const Node &N) {
  return isInterfaceVariable(N) ||
         llvm::any_of(N.Children, [](const Node *Child) {
           return namesInterfaceVariable(*Child);
         });
}

bool isDirect(const Site &S) {
  const Node *Root = &S.node();
  while (!Root->Children.empty() && !Root->is<CallExpr>())
    Root = Root->Children.front();
  return S.isReference() && isInterfaceVariable(*Root) &&
         !isInDeclaration(S.node());
}

bool isIndirect(const Site &S) {
  if (!(S.isReference() || S.isConstant() || S.is<StringLiteral>()) ||
      isDirect(S) || isInDeclaration(S.node()))
    return false;
  const Node &Whole = wholeExpressionOf(S.node());
  return Whole.Parent->is<ReturnStmt>() || namesInterfaceVariable(Whole);
}

void useInterfaceSet(Site &S, InterfaceSet Which) {
  const bool IsLocal =
      Which == InterfaceSet::Parameters || Which == InterfaceSet::Locals;
  std::vector<const VarDecl *> Variables =
      IsLocal ? S.around().locals(S.node()) : S.around().globals(S.node());
  llvm::erase_if(Variables, [&](const VarDecl *Each) {
    return IsLocal
               ? isa<ParmVarDecl>(Each) != (Which == InterfaceSet::Parameters)
               : S.around().names(*Each) != (Which == InterfaceSet::Used);
  });
  useCompatibleVariables(S, Variables);
}

static bool isReadNumber(const Site &S) {
  return isScalar(S.type()) && !S.node().isPlace() && !S.node().isNullPointer();
}

void useOwnConstants(Site &S) {
  if (isReadNumber(S))
    return useConstants(S);
  const ASTContext &Context = S.context();
  if (S.node().isPlace() ||
      !areCompatible(S.node().expr().getType(),
                     Context.getPointerType(Context.CharTy), Context))
    return;
  llvm::StringSet<> Seen = {S.tokens().expanded(S.node().Range)};
  for (const Node &Other : S.around().F.Nodes)
    if (Other.is<StringLiteral>() && Other.as<StringLiteral>()->isOrdinary() &&
        isUsers(Other, S.tokens()))
      if (const std::string Code = S.tokens().expanded(Other.Range);
          Seen.insert(Code).second)
        S.addExpression(Context.getPointerType(Context.CharTy),
                        {{S.node().Range, "((char *)" + Code + ")"}},
                        S.shown(Other.Range), meaning::Compiled{});
}

void useOtherRequired(Site &S) {
  if (!isReadNumber(S))
    return;
  std::vector<Constant> Values =
      requiredConstants(S.node().expr(), S.context());
  llvm::erase_if(Values, [&](const Constant &Each) {
    return S.isConstant() &&
           Each.Bits == constantBits(S.node().expr(), S.context());
  });
  useValues(S, Values);
}

static bool isSteppablePointer(QualType Type, const ASTContext &Context) {
  return Type->isPointerType() && Type->getPointeeType()->isObjectType() &&
         !Type->getPointeeType()->isIncompleteType() &&
         strideOf(Type->getPointeeType(), Context);
}

void stepValue(Site &S) {
  const Node &N = S.node();
  if (S.isConstant())
    return nudge(S);
  if (S.is<StringLiteral>())
    return nudgeArgument(S);
  if (N.isPlace() ||
      N.expr().isModifiableLvalue(const_cast<ASTContext &>(S.context())) !=
          Expr::MLV_Valid ||
      !(isScalar(S.type()) || isSteppablePointer(S.type(), S.context())))
    return;
  for (const std::string Step : {"++", "--"})
    wrap(S, operandType(N, S.context()), "(" + Step, ")",
         Step + S.shown(N.Range), meaning::Compiled{});
}

void negateIf(Site &S, UnaryOperatorKind Kind) {
  if (isReadNumber(S) && (Kind == UO_Minus || isInteger(S.type())))
    prefix(S, Kind);
}

bool startsBlock(const Site &S) {
  return S.components().block(S.node()) && S.components().isStatement(S.node());
}

void trapBlock(Site &S) {
  if (S.isStatement())
    return trapStatement(S);
  // A declaration traps in its first initializer that is a number or a pointer.
  const Node *At = &S.node();
  while (!At->Children.empty() &&
         (!At->isExpression() || At->is<InitListExpr>()))
    At = At->Children.front();
  if (At->isExpression() && At->expr().getType()->isScalarType() &&
      !At->isNullPointer())
    wrap(S.at(*At), operandType(*At, S.context()), "(__builtin_trap(), (", "))",
         "(__builtin_trap(), " + S.shown(At->Range) + ")", meaning::Compiled{});
}

void trapEdges(Site &S) {
  if (S.is<SwitchCase>())
    trapCase(S);
  else if (S.is<IfStmt>() || S.isLoop())
    trapBranches(S);
}

bool isNamedCall(const Site &S) {
  const auto *Call = S.node().as<CallExpr>();
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  // The compiler checks the arguments of its own builtins in special ways.
  return Callee && !Callee->getName().starts_with("__") &&
         !isInDeclaration(S.node()) && isUsers(S.node(), S.tokens());
}

/// The site's place among the arguments of its parent, or their number if it is
/// none.
static unsigned positionOf(const Site &S, const CallExpr &Call) {
  return llvm::find(Call.arguments(), S.node().Whole) - Call.arg_begin();
}

bool isArgument(const Site &S) {
  const Node &N = S.node();
  return N.isExpression() && isNamedCall(S.at(*N.Parent)) &&
         llvm::is_contained(N.Parent->as<CallExpr>()->arguments(), N.Whole);
}

void useRequiredArguments(Site &S) {
  if (isReadNumber(S) &&
      !isa<IntegerLiteral, CharacterLiteral, FloatingLiteral>(
          S.node().expr().IgnoreParenCasts()))
    useRequiredConstants(S);
}

void nudgeArgument(Site &S) {
  const Node &N = S.node();
  if (isReadNumber(S))
    return nudge(S);
  if (const QualType Type = operandType(N, S.context());
      !N.isNullPointer() && isSteppablePointer(Type, S.context()))
    for (const std::string Sum : {" + 1", " - 1"})
      wrap(S, Type, "((", ")" + Sum + ")", S.shown(N.Range) + Sum,
           meaning::Compiled{});
}

static bool isUndeclared(const CallExpr &Call) {
  return Call.getDirectCallee()->isImplicit() &&
         !Call.getDirectCallee()->hasPrototype();
}

/// Adds a change of the call whose argument the site is.
static void changeCall(Site &S, std::vector<TokenEdit> Edits,
                       std::string Replacement, TokenRange Shown,
                       bool Mistypes) {
  Retyping Types;
  Types.MistypesArgument = Mistypes;
  S.add({S.node().Parent, meaning::Compiled{}, Types, std::move(Edits), Shown,
         std::move(Replacement)});
}

void swapArguments(Site &S, bool AreCompatible) {
  const Node &N = S.node();
  const CallExpr &Call = *N.Parent->as<CallExpr>();
  const auto TypeOf = [](const Node &Each) {
    return (Each.isNullPointer() ? *Each.Whole : Each.expr()).getType();
  };
  if (!AreCompatible && !isUndeclared(Call))
    return;
  for (const Expr *Later :
       llvm::drop_begin(Call.arguments(), positionOf(S, Call) + 1)) {
    const Node *Other = N.Parent->child(Later);
    if (!Other || Other->Use == Role::Fixed || N.Use == Role::Fixed ||
        areCompatible(TypeOf(N), TypeOf(*Other), S.context()) != AreCompatible)
      continue;
    const TokenRange First = shownRange(N, S.tokens()),
                     Second = shownRange(*Other, S.tokens());
    const bool Mistypes =
        (N.Use == Role::Argument || Other->Use == Role::Argument) &&
        !S.context().hasSameType(N.Whole->getType(), Later->getType());
    changeCall(S,
               {{First, S.tokens().expanded(Second)},
                {Second, S.tokens().expanded(First)}},
               S.shown(Second) +
                   (First.End + 1 == Second.Begin ? ", " : ", ..., ") +
                   S.shown(First),
               {First.Begin, Second.End}, Mistypes);
  }
}

void deleteArgument(Site &S) {
  const CallExpr &Call = *S.node().Parent->as<CallExpr>();
  if (!isUndeclared(Call))
    return;
  const TokenRange Own = shownRange(S.node(), S.tokens());
  const bool IsFirst = positionOf(S, Call) == 0;
  changeCall(S,
             {{{Own.Begin - (IsFirst ? 0 : 1),
                Own.End + (IsFirst && Call.getNumArgs() > 1 ? 1 : 0)},
               ""}},
             "", Own, /*Mistypes=*/true);
}

void deleteCall(Site &S) {
  const Node &N = S.node();
  const QualType Type = S.type();
  if (N.Use == Role::Discarded || Type->isVoidType())
    S.addExpression(S.context().VoidTy, {{N.Range, "((void)0)"}}, "",
                    meaning::Compiled{});
  else if (isScalar(Type))
    useRequiredConstants(S);
  else if (Type->isPointerType())
    S.addExpression(
        Type,
        {{N.Range, "((__typeof__(" + S.tokens().expanded(N.Range) + "))0)"}},
        "NULL", meaning::Compiled{});
}

} // namespace fep
