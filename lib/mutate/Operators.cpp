// The operators of model/Operators.def, each a table and a short function.
// docs/operators.md gives their rules.

#include "mutate/Bits.h"
#include "mutate/Site.h"

using namespace clang;

namespace fep {
namespace {

bool isPointer(const Expr *E) { return E->getType()->isPointerType(); }

/// Whether C allows `Left Kind Right`, for an arithmetic operator.
bool allowsArithmetic(BinaryOperatorKind Kind, QualType Left, QualType Right) {
  if (Left->isPointerType())
    return BinaryOperator::isAdditiveOp(Kind) && isInteger(Right);
  return Kind == BO_Rem ? isInteger(Left) && isInteger(Right)
                        : isScalar(Left) && isScalar(Right);
}

constexpr BinaryOperatorKind Arithmetic[] = {BO_Add, BO_Sub, BO_Mul, BO_Div,
                                             BO_Rem};

// NOLINTBEGIN(readability-identifier-naming): these are Proteum's names.

void ORRN(Site &S) {
  const auto *Op = S.node().as<BinaryOperator>();
  // Complex numbers, vectors and `nullptr` have no order.
  const auto IsOrdered = [](const Expr *E) {
    return (isScalar(E->getType()) || isPointer(E)) &&
           !E->IgnoreParenImpCasts()->getType()->isNullPtrType();
  };
  if (Op && Op->isComparisonOp() && IsOrdered(Op->getLHS()) &&
      IsOrdered(Op->getRHS()))
    for (const auto Kind : {BO_LT, BO_GT, BO_LE, BO_GE, BO_EQ, BO_NE})
      S.replaceOperator(Kind);
}

void OAAN(Site &S) {
  const auto *Op = S.node().as<BinaryOperator>();
  if (Op && llvm::is_contained(Arithmetic, Op->getOpcode()))
    for (const auto Kind : Arithmetic)
      if (allowsArithmetic(Kind, Op->getLHS()->getType(),
                           Op->getRHS()->getType()))
        S.replaceOperator(Kind);
}

void OLLN(Site &S) {
  const auto *Op = S.node().as<BinaryOperator>();
  // It has no operands in the tree where it must stay a constant.
  if (Op && Op->isLogicalOp() && !S.node().Children.empty())
    for (const auto Kind : {BO_LAnd, BO_LOr})
      S.replaceOperator(Kind);
}

void OEAA(Site &S) {
  const auto *Op = S.node().as<BinaryOperator>();
  if (!Op || Op->getOpcode() != BO_Assign || isPointer(Op))
    return;
  for (const auto Kind :
       {BO_AddAssign, BO_SubAssign, BO_MulAssign, BO_DivAssign, BO_RemAssign})
    if (allowsArithmetic(BinaryOperator::getOpForCompoundAssignment(Kind),
                         Op->getType(),
                         Op->getRHS()->IgnoreParenImpCasts()->getType()))
      S.replaceOperator(Kind);
}

bool isInCondition(const Node &N) {
  const Node *Top = &N;
  while (Top->Parent->isExpression())
    Top = Top->Parent;
  return Top == Top->Parent->condition() && !Top->Parent->is<SwitchStmt>();
}

void OCNG(Site &S) {
  const Node &N = S.node();
  if (N.condition() && !N.is<SwitchStmt>() &&
      !(N.isExpression() && isInCondition(N)))
    S.negateCondition();
}

void SSDL(Site &S) {
  if (S.isStatement() && !S.node().is<NullStmt>())
    S.replaceStatement("", meaning::Deletion{});
}

void STRP(Site &S) {
  if (S.isStatement())
    S.replaceStatement("__builtin_trap();", meaning::Trap{});
}

void SBRC(Site &S) {
  if (!S.node().is<BreakStmt>())
    return;
  const Node *Target = &S.node();
  while (Target && !Target->is<SwitchStmt, ForStmt, WhileStmt, DoStmt>())
    Target = Target->Parent;
  if (Target && !Target->is<SwitchStmt>())
    S.replaceStatement("continue;", meaning::Compiled{});
}

Constant literal(std::string Text, QualType Type, uint64_t Bits) {
  const bool IsPrimary = Text.front() != '-' && Text.front() != '(';
  std::string Code = IsPrimary ? Text : "(" + Text + ")";
  return {std::move(Text), std::move(Code), Type, Bits};
}

std::vector<Constant> requiredIntegers(const Site &S) {
  const ASTContext &Context = S.context();
  const auto Int = [&](std::string Text, int64_t Value) {
    return literal(std::move(Text), Context.IntTy, Value);
  };
  std::vector<Constant> All = {Int("0", 0), Int("1", 1)};
  const bool IsSigned = S.node().expr().getType()->isEnumeralType() ||
                        S.type()->isSignedIntegerType();
  const FieldDecl *Field = S.node().expr().getSourceBitField();
  const unsigned Width = Field ? Field->getBitWidthValue(Context) : 32;
  if (S.type()->isBooleanType())
    return All;
  if (Width < 32) {
    const int Most = static_cast<int>((1U << (Width - (IsSigned ? 1 : 0))) - 1);
    for (const int Limit : {IsSigned ? -1 : 0, Most, IsSigned ? -Most - 1 : 0})
      if (Limit > 1 || (Limit < 0 && All.back().Name != std::to_string(Limit)))
        All.push_back(Int(std::to_string(Limit), Limit));
  } else if (S.type()->isCharType()) {
    const int AllOnes = Context.CharTy->isSignedIntegerType() ? -1 : 255;
    All.insert(All.end(), {Int("(char)-1", AllOnes), Int("'\\177'", 127),
                           Int("'\\377'", AllOnes)});
  } else if (IsSigned) {
    All.insert(All.end(),
               {Int("-1", -1), Int("0x7fffffff", 0x7fffffff),
                literal("0x80000000", Context.UnsignedIntTy, 0x80000000)});
  } else {
    All.push_back(literal("0xffffffff", Context.UnsignedIntTy, 0xffffffff));
  }
  return All;
}

void CRCR(Site &S) {
  static constexpr std::pair<const char *, double> Reals[] = {
      {"0.0", 0.0},     {"1.0", 1.0},   {"-1.0", -1.0},  {"1e11", 1e11},
      {"-1e11", -1e11}, {"1e-9", 1e-9}, {"-1e-9", -1e-9}};
  if (!S.isScalarRead())
    return;
  if (isInteger(S.type()))
    for (const Constant &Value : requiredIntegers(S))
      S.replaceBy(Value);
  else
    for (const auto &[Text, Value] : Reals)
      S.replaceBy(literal(Text, S.context().DoubleTy, realBits(Value)));
}

void Ccsr(Site &S) {
  if (S.isScalarRead())
    for (const Constant &Value : S.otherConstants())
      S.replaceBy(Value);
}

void Cccr(Site &S) {
  if (S.isConstant())
    for (const Constant &Value : S.otherConstants())
      S.replaceBy(Value);
}

void VLSR(Site &S) {
  if (S.isScalarReference())
    for (const VarDecl *Variable : S.locals())
      S.replaceBy(*Variable);
}

void VGSR(Site &S) {
  if (S.isScalarReference())
    for (const VarDecl *Variable : S.globals())
      S.replaceBy(*Variable);
}

void VTWD(Site &S) {
  if (S.isScalarRead())
    for (const int By : {1, -1})
      S.nudge(By);
}

// NOLINTEND(readability-identifier-naming)

} // namespace

void apply(Operator Op, Site &S) {
  static constexpr void (*Functions[])(Site &) = {
#define OPERATOR(Name, Summary) Name,
#include "model/Operators.def"
  };
  Functions[static_cast<size_t>(Op)](S);
}

} // namespace fep
