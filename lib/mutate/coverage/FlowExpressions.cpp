#include "mutate/coverage/FlowReader.h"

#include "mutate/syntax/FunctionContext.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace fep {

using flow::Access;
using flow::Vertex;

static bool holds(const Stmt *S, llvm::function_ref<bool(const Stmt &)> Is) {
  return S && (Is(*S) || llvm::any_of(S->children(), [&](const Stmt *Child) {
                 return holds(Child, Is);
               }));
}

std::optional<bool> constantTruth(const Expr &E, const ASTContext &Context) {
  bool Value = false;
  // The optimizer decides `__builtin_constant_p`, and may know more than Clang
  // does.
  const auto AsksOptimizer = [](const Stmt &S) {
    const auto *Call = dyn_cast<CallExpr>(&S);
    return Call && Call->getBuiltinCallee() == Builtin::BI__builtin_constant_p;
  };
  if (!E.EvaluateAsBooleanCondition(Value, Context) || holds(&E, AsksOptimizer))
    return std::nullopt;
  return Value;
}

/// Whether the schema can keep the value of \p E in a temporary variable. A
/// compound literal would die with that variable's block, and a bit-field would
/// be promoted differently.
static bool canHold(const Expr &E) {
  return !E.getSourceBitField() &&
         !holds(&E, [](const Stmt &S) { return isa<CompoundLiteralExpr>(S); });
}

static bool isLogical(const Expr *E) {
  const auto *Op = dyn_cast<BinaryOperator>(E);
  return Op && Op->isLogicalOp();
}

void FlowReader::operands(const Stmt &E) {
  // `[1 ... 4] = x` has one expression several times.
  const Stmt *Last = nullptr;
  for (const Stmt *Child : E.children())
    if (std::exchange(Last, Child) != Child)
      expression(dyn_cast_or_null<Expr>(Child));
}

void FlowReader::expression(const Expr *E) {
  if (!E)
    return;
  E = E->IgnoreParens();
  const auto *Unary = dyn_cast<UnaryOperator>(E);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    expression(Cast->getSubExpr());
    if (Cast->getCastKind() == CK_LValueToRValue)
      access(Out.Variables.ofLvalue(Cast->getSubExpr()), Access::Use);
  } else if (Unary && Unary->isIncrementDecrementOp()) {
    expression(Unary->getSubExpr());
    for (const Access Does : {Access::Use, Access::Define})
      access(Out.Variables.ofLvalue(Unary->getSubExpr()), Does);
  } else if (Binary && Binary->isAssignmentOp()) {
    assignment(*Binary);
  } else if (isLogical(E)) {
    const Vertex End = fresh();
    condition(E, End, End, /*IsShown=*/false);
    Out.Steps[Here = End].ResumesExpression = true;
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    choice(*Choice);
    Out.Steps[Here].ResumesExpression = true;
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    call(*Call);
  } else if (const auto *Atomic = dyn_cast<AtomicExpr>(E)) {
    atomic(*Atomic);
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E)) {
    if (Size->getKind() == UETT_SizeOf && Size->isArgumentType() &&
        Size->getArgumentType()->isArrayType())
      lengths(Size->getArgumentType());
  } else if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    statement(nodeOf(E) ? Block->getSubStmt() : nullptr);
    Out.Steps[enter(fresh())].ResumesExpression = true;
  } else if (const auto *Address = dyn_cast<AddrLabelExpr>(E)) {
    TakenLabels.insert(Address->getLabel());
  } else if (!isa<ConstantExpr, PseudoObjectExpr>(E)) {
    operands(*E);
  }
}

void FlowReader::assignment(const BinaryOperator &Op) {
  const bool IsLeftFirst = Op.getType()->isRecordType();
  expression(IsLeftFirst ? Op.getLHS() : Op.getRHS());
  expression(IsLeftFirst ? Op.getRHS() : Op.getLHS());
  const auto Target = Out.Variables.ofLvalue(Op.getLHS());
  if (Op.isCompoundAssignmentOp())
    access(Target, Access::Use);
  access(Target, Access::Define);
}

void FlowReader::arm(const Expr *E, Vertex Start, bool IsShown, Vertex End) {
  const llvm::SaveAndRestore Outer(Now);
  Now.MayBeSkipped = true;
  Here = Start;
  if (const Node *N = E ? nodeOf(E) : nullptr) {
    if (IsShown)
      beginPart(*N, " yields ");
    enter(spot(*N, std::nullopt));
  }
  expression(E);
  enter(End);
}

void FlowReader::choice(const AbstractConditionalOperator &Choice) {
  const auto *Elvis = dyn_cast<BinaryConditionalOperator>(&Choice);
  const Expr *Condition = Elvis ? Elvis->getCommon() : Choice.getCond();
  if (!constantTruth(*Condition, Context) &&
      (!nodeOf(Condition) || (Elvis && !canHold(*Condition))))
    return expression(Condition);
  const Node *N = nodeOf(&Choice);
  const bool IsShown = N && isUsers(*N, Stream);
  const Vertex IfTrue = fresh(), IfFalse = fresh(), End = fresh();
  const unsigned First = Out.Decisions.size();
  if (!Elvis)
    condition(Condition, IfTrue, IfFalse, IsShown);
  else if (Formula Logic = decide(Condition, IfTrue, IfFalse, IsShown); IsShown)
    noteWholeDecision(Condition, std::move(Logic), First);
  arm(Elvis ? nullptr : Choice.getTrueExpr(), IfTrue, IsShown, End);
  arm(Choice.getFalseExpr(), IfFalse, IsShown, End);
}

/// Looks through `!` and `__builtin_expect`, and notes each negation.
static const Expr *bareCondition(const Expr *E, bool &IsNegated) {
  for (;;) {
    E = E->IgnoreParenImpCasts();
    const auto *Op = dyn_cast<UnaryOperator>(E);
    const auto *Call = dyn_cast<CallExpr>(E);
    if (Op && Op->getOpcode() == UO_LNot) {
      IsNegated = !IsNegated;
      E = Op->getSubExpr();
    } else if (Call &&
               Call->getBuiltinCallee() == Builtin::BI__builtin_expect) {
      E = Call->getArg(0);
    } else {
      return E;
    }
  }
}

void FlowReader::noteWholeDecision(const Expr *E, Formula Logic,
                                   unsigned First) {
  if (const Node *N = nodeOf(E); N && First < Out.Decisions.size())
    Out.WholeDecisions.push_back({N, std::move(Logic), First});
}

void FlowReader::condition(const Expr *E, Vertex IfTrue, Vertex IfFalse,
                           bool IsShown) {
  bool IsNegated = false;
  const Expr *Bare = bareCondition(E, IsNegated);
  const Node *N = isLogical(Bare) ? nodeOf(Bare) : nullptr;
  const unsigned First = Out.Decisions.size();
  Formula Logic = logic(E, IfTrue, IfFalse, IsShown);
  if (IsShown || (N && isUsers(*N, Stream)))
    noteWholeDecision(E, std::move(Logic), First);
}

Formula FlowReader::logic(const Expr *E, Vertex IfTrue, Vertex IfFalse,
                          bool IsShown) {
  bool IsNegated = false;
  const Expr *Bare = bareCondition(E, IsNegated);
  const Node *N = isLogical(Bare) ? nodeOf(Bare) : nullptr;
  const bool IsUsers = N && isUsers(*N, Stream);
  // To its user, a system macro is one condition.
  if (!isLogical(Bare) || (IsShown && !IsUsers))
    return decide(E, IfTrue, IfFalse, IsShown);

  if (IsNegated)
    std::swap(IfTrue, IfFalse);
  const auto &Op = *cast<BinaryOperator>(Bare);
  if (!N && !constantTruth(*Op.getLHS(), Context)) {
    expression(Op.getLHS());
    leave(IfTrue);
    return Formula::unknown();
  }
  // Within a system macro, each operand that the user wrote is a whole
  // decision.
  const auto Read = [&](const Expr *Operand, Vertex OnTrue, Vertex OnFalse) {
    if (IsUsers)
      return logic(Operand, OnTrue, OnFalse, /*IsShown=*/true);
    condition(Operand, OnTrue, OnFalse, /*IsShown=*/false);
    return Formula::unknown();
  };
  const bool IsAnd = Op.getOpcode() == BO_LAnd;
  const Vertex Second = fresh();
  Formula Left =
      Read(Op.getLHS(), IsAnd ? Second : IfTrue, IsAnd ? IfFalse : Second);
  const llvm::SaveAndRestore Outer(Now.MayBeSkipped, true);
  Here = Second;
  if (const Node *Right = nodeOf(Op.getRHS()))
    enter(spot(*Right, std::nullopt));
  Formula Whole = (IsAnd ? Formula::both : Formula::either)(
      std::move(Left), Read(Op.getRHS(), IfTrue, IfFalse));
  return IsNegated ? std::move(Whole).negated() : Whole;
}

Formula FlowReader::decide(const Expr *E, Vertex IfTrue, Vertex IfFalse,
                           bool IsShown) {
  const llvm::SaveAndRestore Outer(Now);
  const Node *N = nodeOf(E);
  const std::optional<bool> Constant = constantTruth(*E, Context);
  std::optional<unsigned> Decision;
  if (N && IsShown && !Constant)
    Decision = beginDecision(*N);
  expression(E);
  if (Constant || (!N && IfTrue == IfFalse)) {
    leave(Constant.value_or(true) ? IfTrue : IfFalse);
    return Constant ? Formula::constant(*Constant) : Formula::unknown();
  }
  const Vertex Fork = enter(fresh());
  if (!N) {
    fork(Fork, IfTrue);
    fork(Fork, IfFalse);
    Here = fresh();
    return Formula::unknown();
  }
  Here = outcome(Fork, *N, Spot::IfTrue, Decision, "true");
  enter(IfTrue);
  Here = outcome(Fork, *N, Spot::IfFalse, Decision, "false");
  leave(IfFalse);
  return Decision ? Formula::condition(*Decision) : Formula::unknown();
}

/// What a callee may do to an object whose address is its argument \p Index.
static SmallVector<Access, 2> accessesOf(const CallExpr &Call, unsigned Index) {
  if (Call.getArg(Index)->getType()->getPointeeType().isConstQualified())
    return {Access::Use};
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Format = Callee ? Callee->getAttr<FormatAttr>() : nullptr;
  if (Format && Callee->isVariadic() && Index >= Callee->getNumParams())
    return {Format->getType()->getName().contains("scanf") ? Access::Define
                                                           : Access::Use};
  return {Access::Use, Access::Define};
}

void FlowReader::passAddresses(const CallExpr &Call) {
  for (const Access Does : {Access::Use, Access::Define})
    for (unsigned I = 0; I < Call.getNumArgs(); ++I)
      if (const auto Object = Out.Variables.targetOf(Call.getArg(I));
          Object && Object->IsDirect &&
          llvm::is_contained(accessesOf(Call, I), Does))
        access(Object, Does);
}

/// Reads an operation such as `atomic_store(&n, 1)`, which Clang does not treat
/// as a call.
void FlowReader::atomic(const AtomicExpr &Op) {
  operands(Op);
  const auto Object = Out.Variables.targetOf(Op.getPtr());
  const StringRef Name = Op.getOpAsString();
  if (!Name.contains("store") && !Name.contains("init"))
    access(Object, Access::Use);
  if (!Name.contains("load"))
    access(Object, Access::Define);
}

void FlowReader::lengths(QualType Type) {
  // The lengths in a typedef were read at the typedef itself.
  while (Type->isVariablyModifiedType() && !isa<TypedefType>(Type)) {
    if (const auto *Sized = dyn_cast<VariableArrayType>(Type))
      expression(Sized->getSizeExpr());
    const QualType Plain = Type->getLocallyUnqualifiedSingleStepDesugaredType();
    if (const auto *Array = dyn_cast<ArrayType>(Type))
      Type = Array->getElementType();
    else if (const auto *Pointer = dyn_cast<PointerType>(Type))
      Type = Pointer->getPointeeType();
    else if (Plain.getTypePtr() != Type.getTypePtr() &&
             !isa<TypeOfExprType>(Type))
      Type = Plain;
    else
      return;
  }
}

void FlowReader::call(const CallExpr &Call) {
  const unsigned Builtin = Call.getBuiltinCallee();
  if (Call.isUnevaluatedBuiltinCall(Context) ||
      Builtin == Builtin::BI__builtin_va_start ||
      Builtin == Builtin::BI__builtin_assume)
    return;
  operands(Call);
  passAddresses(Call);

  const FunctionDecl *Callee = Call.getDirectCallee();
  const bool ReturnsTwice = Callee && Callee->hasAttr<ReturnsTwiceAttr>();
  const bool IsPlain = Callee && (Builtin || Callee->hasAttr<ConstAttr>() ||
                                  Callee->hasAttr<PureAttr>());
  if (!ReturnsTwice && (!IsPlain || Callee->getName().contains("longjmp")))
    LongjmpCalls.push_back(enter(fresh()));
  if (!Calls.mayReturn(Call))
    return leave(flow::Graph::Exit);
  const Node *N = nodeOf(&Call);
  if (!N || (IsPlain && !ReturnsTwice) || !canHold(Call))
    return;
  enter(spot(*N, Spot::After));
  if (ReturnsTwice) {
    Landings.push_back(Here);
    Out.Graph[Here].IsBranch = true;
    Out.Steps[Here].Key = Named.siteKey(*N, N->Range.Begin) + " returns";
  }
}

} // namespace fep
