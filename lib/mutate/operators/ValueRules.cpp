// The rules that put something around a value: an operator, or a trap.

#include "mutate/operators/Rules.h"
#include "mutate/syntax/Jumps.h"
#include "mutate/syntax/RuntimeTypes.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {

void wrap(Site S, QualType Type, std::string Before, std::string After,
          std::string Replacement, Meaning Means,
          std::optional<TokenRange> Shown) {
  std::vector<TokenEdit> Edits;
  surround(S.node().Range, std::move(Before), std::move(After), Edits);
  S.addExpression(Type, std::move(Edits), std::move(Replacement),
                  std::move(Means), Shown);
}

/// The site's tokens with its parentheses. If the site comes from a macro, only
/// that range may match the macro's call.
static TokenRange wholeRange(const Site &S) {
  const Node &N = S.node();
  return S.tokens().rangeOf(N.Whole->getSourceRange()).value_or(N.Range);
}

void prefix(Site S, UnaryOperatorKind Kind) {
  const Node &N = S.node();
  const std::string Open = UnaryOperator::getOpcodeStr(Kind).str() + "(";
  // In `i[table]`, the new operator needs parentheses around it.
  const bool Groups = N.Parent->is<ArraySubscriptExpr>() &&
                      N.Range.Begin == N.Parent->Range.Begin;
  const fep_op Op = Kind == UO_LNot  ? FEP_NOT
                    : Kind == UO_Not ? FEP_COMPLEMENT
                                     : FEP_MINUS;
  wrap(S, Kind == UO_LNot ? S.context().IntTy : promotedType(N, S.context()),
       (Groups ? "(" : "") + Open, Groups ? "))" : ")",
       Open + S.shown(wholeRange(S)) + ")", meaning::Applied{Op},
       wholeRange(S));
}

void negateParts(Site &S, UnaryOperatorKind Kind) {
  if (!isScalar(S.type()))
    return;
  for (const Node *Operand : S.node().Children)
    prefix(S.at(*Operand), Kind);
  prefix(S, Kind);
}

static bool isInCondition(const Node &N) {
  const Node *Top = &wholeExpressionOf(N);
  return Top == Top->Parent->condition() && !Top->Parent->is<SwitchStmt>();
}

void negateCondition(Site &S) {
  const Node &N = S.node();
  if (!N.is<SwitchStmt>() && !(N.isExpression() && isInCondition(N)) &&
      (N.isExpression() || S.tokens().isUsers(N.Range.Begin)))
    prefix(S.at(*N.condition()), UO_LNot);
}

void nudge(Site &S) {
  const Node &N = S.node();
  const bool Groups = N.is<BinaryOperator, AbstractConditionalOperator>();
  for (const int By : {1, -1}) {
    const std::string Open = Groups ? "(" : "";
    const std::string Sum =
        std::string(Groups ? ")" : "") + (By < 0 ? " - 1" : " + 1");
    wrap(S, promotedType(N, S.context()), "(" + Open, Sum + ")",
         Open + S.shown(N.Range) + Sum,
         meaning::Applied{FEP_NUDGE, static_cast<uint64_t>(By)});
  }
}

void insertUnary(Site &S) {
  const Node &N = S.node();
  if (N.Use == Role::Truth ||
      (S.isNumber() && N.expr().isKnownToHaveBooleanValue()))
    prefix(S, UO_LNot);
  if (S.isNumber() && (S.isOneOf(Bitwise) || S.at(*N.Parent).isOneOf(Bitwise)))
    prefix(S, UO_Not);
  bool IsNonzero = false;
  // A sign makes no difference to a condition.
  if (N.Use != Role::Truth &&
      (S.isComputedNumber() ||
       (S.isConstant() && S.isNumber() &&
        N.expr().EvaluateAsBooleanCondition(IsNonzero, S.context()) &&
        IsNonzero)))
    prefix(S, UO_Minus);
  if (S.isComputedNumber() || S.isScalarRead())
    nudge(S);
}

/// Evaluates the site once, as `__fep_value`, and then \p Code.
static void inspect(Site S, QualType Type, StringRef Code,
                    std::string Replacement, Meaning Means,
                    std::optional<TokenRange> Shown = std::nullopt) {
  wrap(S, Type, "({ " + spell(Type, S.context()) + " __fep_value = (",
       "); " + Code.str() + " })", std::move(Replacement), std::move(Means),
       Shown);
}

static void trapSign(Site &S, fep_sign Sign) {
  const auto [Name, Test] = Sign == FEP_NEGATIVE ? std::pair("negative", "<")
                            : Sign == FEP_ZERO   ? std::pair("zero", "==")
                                                 : std::pair("positive", ">");
  inspect(
      S, operandType(S.node(), S.context()),
      fmt::format("if (__fep_value {} 0) __builtin_trap(); __fep_value;", Test),
      fmt::format("trap_on_{}({})", Name, S.shown(S.node().Range)),
      meaning::Applied{FEP_TRAP_ON_SIGN, Sign});
}

void trapSigns(Site &S) {
  if (!S.type()->isUnsignedIntegerType())
    trapSign(S, FEP_NEGATIVE);
  trapSign(S, FEP_ZERO);
  trapSign(S, FEP_POSITIVE);
}

void useAbsolute(Site &S) {
  const std::string Own = S.shown(S.node().Range);
  const QualType Type = promotedType(S.node(), S.context());
  if (!S.type()->isUnsignedIntegerType()) {
    inspect(S, Type, "__fep_value < 0 ? -__fep_value : __fep_value;",
            "abs(" + Own + ")",
            meaning::Applied{FEP_MINUS_ON_SIGN, FEP_NEGATIVE});
    inspect(S, Type, "__fep_value > 0 ? -__fep_value : __fep_value;",
            "-abs(" + Own + ")",
            meaning::Applied{FEP_MINUS_ON_SIGN, FEP_POSITIVE});
  }
  trapSign(S, FEP_ZERO);
}

void trapBranches(Site &S) {
  const Node *Condition = S.node().condition();
  if (!Condition || !S.tokens().isUsers(S.node().Range.Begin))
    return;
  const Site At = S.at(*Condition);
  const std::string Own = S.shown(wholeRange(At));
  wrap(At, S.context().IntTy, "((", ") ? (__builtin_trap(), 1) : 0)",
       "trap_on_true(" + Own + ")",
       meaning::Applied{FEP_TRAP_ON_SIGN,
                        FEP_NEGATIVE | FEP_POSITIVE | FEP_NOT_A_NUMBER},
       wholeRange(At));
  wrap(At, S.context().IntTy, "((", ") ? 1 : (__builtin_trap(), 0))",
       "trap_on_false(" + Own + ")",
       meaning::Applied{FEP_TRAP_ON_SIGN, FEP_ZERO}, wholeRange(At));
}

/// The trap goes at the switch's selector. At the label, code that falls
/// through would have to jump around it, and no jump may come between a
/// `fallthrough` attribute and its case.
void trapCase(Site &S) {
  const Node *Switch = &S.node();
  while (!Switch->is<SwitchStmt>())
    Switch = Switch->Parent;
  const Node *Selector = Switch->condition();
  const ASTContext &Context = S.context();
  if (!Selector || !runtimeType(Selector->expr().getType(), Context))
    return S.skip("the selector is wider than 64 bits, or is left alone");
  const auto ValueOf = [&](const Expr *E) {
    return integerConstant(E->EvaluateKnownConstInt(Context),
                           promotedType(*Selector, Context), Context);
  };
  const auto LabelOf = [&](const CaseStmt &Case) {
    return "case " + ValueOf(Case.getLHS()).Code +
           (Case.getRHS() ? " ... " + ValueOf(Case.getRHS()).Code : "") + ": ";
  };

  const auto *Case = S.node().as<CaseStmt>();
  std::string Test;
  Meaning Means = meaning::Compiled{};
  if (Case && !Case->getRHS()) {
    const Constant Value = ValueOf(Case->getLHS());
    Test = "if (__fep_value == " + Value.Code + ") ";
    Means = meaning::Applied{FEP_TRAP_ON_VALUE, Value.Bits};
  } else if (Case) {
    Test = "switch (__fep_value) " + LabelOf(*Case);
  } else {
    Test = "switch (__fep_value) if (0) { ";
    for (const SwitchCase *Other =
             Switch->as<SwitchStmt>()->getSwitchCaseList();
         Other; Other = Other->getNextSwitchCase())
      if (isa<CaseStmt>(Other))
        Test += LabelOf(*cast<CaseStmt>(Other)) + "; ";
    Test += "} else default: ";
  }
  const TokenRange Label = labelRange(S.node());
  inspect(S.at(*Selector), operandType(*Selector, Context),
          Test + "__builtin_trap(); __fep_value;",
          S.shown(Label) + " trap_on_jump();", std::move(Means), Label);
}

} // namespace fep
