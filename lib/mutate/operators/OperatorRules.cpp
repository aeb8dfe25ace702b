// The rules that exchange, delete and move operators.

#include "mutate/operators/Rules.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace fep {

/// An operator with a higher number binds tighter.
static int precedence(BinaryOperatorKind Kind) {
  static constexpr BinaryOperatorKind LastOfLevel[] = {
      BO_Rem, BO_Sub, BO_Shr,  BO_GE,  BO_NE,      BO_And,
      BO_Xor, BO_Or,  BO_LAnd, BO_LOr, BO_OrAssign};
  return llvm::count_if(LastOfLevel, [&](auto Last) { return Kind <= Last; });
}

/// Adds the parentheses that keep the tree's shape once \p N has the operator
/// \p Kind.
static void keepGrouping(const Node &N, BinaryOperatorKind Kind,
                         std::vector<TokenEdit> &Edits) {
  const auto Protect = [&](const Node &Inner, BinaryOperatorKind InnerKind,
                           BinaryOperatorKind OuterKind) {
    const bool IsRight = Inner.Range.End == Inner.Parent->Range.End;
    if (!Inner.isParenthesized() &&
        precedence(InnerKind) < precedence(OuterKind) + (IsRight ? 1 : 0))
      surround(Inner.Range, "(", ")", Edits);
  };
  for (const Node *Operand : N.Children)
    if (const auto *Inner = Operand->as<BinaryOperator>())
      Protect(*Operand, Inner->getOpcode(), Kind);
  if (const auto *Outer = N.Parent->as<BinaryOperator>())
    Protect(N, Kind, Outer->getOpcode());
}

template <typename T> static TokenRange operatorOf(const Site &S) {
  const unsigned Token =
      S.tokens().indexOf(S.node().as<T>()->getOperatorLoc()).value_or(0);
  return {Token, Token + 1};
}

void useOperators(Site &S, ArrayRef<BinaryOperatorKind> Family) {
  const Node &N = S.node();
  const BinaryOperator &Op = *N.as<BinaryOperator>();
  const TokenRange Range = operatorOf<BinaryOperator>(S);
  for (const BinaryOperatorKind Kind : Family) {
    const std::optional<Operation> New = operate(N, Kind, S.context());
    if (Kind == Op.getOpcode() || !New)
      continue;
    const std::string Spelling = BinaryOperator::getOpcodeStr(Kind).str();
    std::vector<TokenEdit> Edits = {{Range, Spelling}};
    if (!Op.isAssignmentOp())
      keepGrouping(N, Kind, Edits);
    S.addExpression(New->Type, std::move(Edits), Spelling,
                    meaning::Operation{Kind, New->Scale}, Range);
  }
}

void useOtherArithmetic(Site &S) {
  for (const auto &Family : {ArrayRef(Arithmetic), {ArithmeticAssignment}})
    if (S.isOneOf(Family))
      useOperators(S, Family);
}

/// Deletes all of the site but its child \p Index.
static void keepOperand(Site &S, unsigned Index, TokenRange Operator) {
  const Node &N = S.node();
  const Node &Kept = *N.Children[Index];
  const bool IsFirst = Kept.Range.Begin < Operator.Begin;
  // A bit-field has no type of its own to give.
  if (Kept.expr().refersToBitField() && N.Use == Role::Fixed)
    return;
  S.addExpression(operandType(Kept, S.context()),
                  {{IsFirst ? TokenRange{Operator.Begin, N.Range.End}
                            : TokenRange{N.Range.Begin, Operator.End},
                    ""}},
                  S.shown(IsFirst ? TokenRange{N.Range.Begin, Operator.Begin}
                                  : TokenRange{Operator.End, N.Range.End}),
                  meaning::Operand{Index});
}

static bool isPlainBinary(const Site &S) {
  const auto *Op = S.node().as<BinaryOperator>();
  return Op && !Op->isAssignmentOp() && !Op->isCommaOp() &&
         S.node().Children.size() == 2;
}

void deleteOperator(Site &S) {
  const auto *Unary = S.node().as<UnaryOperator>();
  if (isPlainBinary(S)) {
    for (const unsigned Index : {0, 1})
      keepOperand(S, Index, operatorOf<BinaryOperator>(S));
  } else if (S.is<CompoundAssignOperator>() && S.node().Children.size() == 2) {
    useOperators(S, PlainAssignment);
  } else if (Unary && (Unary->isArithmeticOp() || Unary->isPrefix()) &&
             !S.node().Children.empty()) {
    keepOperand(S, 0, operatorOf<UnaryOperator>(S));
  }
}

void deleteOperands(Site &S, bool (Site::*IsDeleted)() const) {
  if (isPlainBinary(S))
    for (const unsigned Index : {0, 1})
      if ((S.at(*S.node().Children[Index]).*IsDeleted)())
        keepOperand(S, 1 - Index, operatorOf<BinaryOperator>(S));
}

/// Whether \p N is the operand of a postfix operator, which binds tighter than
/// a prefix `++`.
static bool isPostfixOperand(const Node &N) {
  return !N.isParenthesized() && N.Range.Begin == N.Parent->Range.Begin &&
         N.Parent->is<MemberExpr, ArraySubscriptExpr, CallExpr>();
}

void changeIncrement(Site &S) {
  const Node &N = S.node();
  const UnaryOperator &Op = *N.as<UnaryOperator>();
  if (!Op.isIncrementDecrementOp() || N.Children.empty())
    return;
  const TokenRange Token = operatorOf<UnaryOperator>(S);
  const std::string Own = Op.isIncrementOp() ? "++" : "--";
  const std::string Opposite = Op.isIncrementOp() ? "--" : "++";
  const QualType Type = operandType(N, S.context());
  S.addExpression(Type, {{Token, Opposite}}, Opposite,
                  meaning::Increment{!Op.isIncrementOp(), Op.isPostfix()},
                  Token);
  // Prefix and postfix do not change places where the increment is the whole
  // expression. An initializer is in effect an assignment, so there they do.
  if (!N.Parent->isExpression() && !N.Parent->is<DeclStmt>())
    return;

  std::vector<TokenEdit> Edits;
  std::string Shown;
  if (Op.isPostfix()) {
    const bool Groups = isPostfixOperand(N);
    Edits = {{{N.Range.Begin, N.Range.Begin}, (Groups ? "(" : "") + Own},
             {Token, Groups ? ")" : ""}};
    Shown = Own + S.shown({N.Range.Begin, Token.Begin});
  } else {
    const Node &Target = *N.Children.front();
    const bool Groups = Target.is<UnaryOperator>() && !Target.isParenthesized();
    const std::string Open = Groups ? "(" : "";
    const std::string Close = (Groups ? ")" : "") + Own;
    Edits = {{Token, Open}, {{N.Range.End, N.Range.End}, Close, true}};
    Shown = Open + S.shown({Token.End, N.Range.End}) + Close;
  }
  S.addExpression(Type, std::move(Edits), Shown,
                  meaning::Increment{Op.isIncrementOp(), !Op.isPostfix()});
}

void incrementTarget(Site &S) {
  const Node &N = S.node();
  const Node *Inner = &N;
  while (isUnary(*Inner, UO_Deref) && !Inner->Children.empty())
    Inner = Inner->Children.front();
  const auto *Op = Inner->as<UnaryOperator>();
  const QualType Type = N.expr().getType();
  if (Inner == &N || !Op || !Op->isPostfix() || N.isPlace() ||
      Type.isConstQualified() ||
      !(isScalar(Type) ||
        (Type->isPointerType() && !Type->getPointeeType()->isIncompleteType())))
    return;
  const TokenRange Token = {Inner->Range.End - 1, Inner->Range.End};
  const std::string Step = S.tokens()[Token.Begin].Text;
  const std::string Target =
      S.shown({N.Range.Begin, Token.Begin}) +
      (Token.End < N.Range.End ? S.shown({Token.End, N.Range.End}) : "");
  for (const auto &[Open, Close] :
       {std::pair<std::string, std::string>{"(", ")" + Step},
        {Step + "(", ")"}}) {
    std::vector<TokenEdit> Edits = {{Token, ""}};
    surround(N.Range, Open, Close, Edits);
    S.addExpression(S.type(), std::move(Edits), Open + Target + Close,
                    meaning::Compiled{});
  }
}

void useCasts(Site &S) {
  const ASTContext &Context = S.context();
  const std::pair<StringRef, QualType> Types[] = {
      {"char", Context.CharTy},
      {"unsigned char", Context.UnsignedCharTy},
      {"short", Context.ShortTy},
      {"int", Context.IntTy},
      {"unsigned", Context.UnsignedIntTy},
      {"long", Context.LongTy},
      {"unsigned long", Context.UnsignedLongTy},
      {"float", Context.FloatTy},
      {"double", Context.DoubleTy}};
  const Node &N = S.node();
  const auto Close = S.tokens().indexOf(N.as<CStyleCastExpr>()->getRParenLoc());
  if (!Close || N.Children.empty())
    return;
  const TokenRange Range = {N.Range.Begin + 1, *Close};
  const std::string Own = S.tokens().expanded(Range);
  if (!llvm::is_contained(llvm::make_first_range(Types), Own) &&
      !llvm::is_contained<StringRef>(
          {"unsigned int", "short int", "long int", "unsigned long int"}, Own))
    return;
  const bool IsNumber = isScalar(N.Children.front()->expr().getType());
  for (const auto &[Name, Type] : Types)
    if (Name != Own && (IsNumber || isInteger(Type)))
      S.addExpression(Type, {{Range, Name.str()}}, Name.str(),
                      meaning::Cast{Type}, Range);
}

/// Adds the mutants that rotate the code of \p Parts to the left by one place,
/// by two, and so on. \p TypeWith gives the site's type from the part that ends
/// up last.
static void rotate(Site &S, ArrayRef<const Node *> Parts,
                   llvm::function_ref<QualType(const Node &)> TypeWith) {
  std::vector<TokenRange> Ranges;
  for (const Node *Part : Parts) {
    if (definesSomething(*Part, S.tokens()))
      return S.skip("an operand defines something, and cannot move");
    Ranges.push_back(S.tokens()
                         .rangeOf(Part->Whole->getSourceRange())
                         .value_or(Part->Range));
  }
  const TokenRange Whole = S.node().Range;
  for (size_t By = 1; By < Parts.size(); ++By) {
    std::vector<TokenEdit> Edits;
    std::string Shown;
    unsigned Next = Whole.Begin;
    for (const auto [I, Range] : llvm::enumerate(Ranges)) {
      const TokenRange Moved = Ranges[(I + By) % Parts.size()];
      Edits.push_back({Range, S.tokens().expanded(Moved)});
      if (Next < Range.Begin)
        Shown += S.shown({Next, Range.Begin});
      Shown += (Shown.ends_with(',') ? " " : "") + S.shown(Moved);
      Next = Range.End;
    }
    if (Next < Whole.End)
      Shown += S.shown({Next, Whole.End});
    S.addExpression(TypeWith(*Parts[By - 1]), std::move(Edits), Shown,
                    meaning::Compiled{});
  }
}

/// Returns the operands of a chain that nests to the left, such as `a, b, c`,
/// in source order. \p IsLink recognizes the chain's operators. The list is
/// empty unless \p N is the outermost of them.
static std::vector<const Node *>
chainAt(const Node &N, llvm::function_ref<bool(const Node &)> IsLink) {
  const auto Continues = [&](const Node &Inner) {
    return IsLink(Inner) && IsLink(*Inner.Parent) && !Inner.isParenthesized() &&
           &Inner == Inner.Parent->Children.front();
  };
  if (!IsLink(N) || Continues(N))
    return {};
  std::vector<const Node *> Parts;
  const Node *Link = &N;
  for (; Continues(*Link->Children.front()); Link = Link->Children.front())
    Parts.push_back(Link->Children.back());
  Parts.insert(Parts.end(), {Link->Children.back(), Link->Children.front()});
  std::ranges::reverse(Parts);
  return Parts;
}

void rotateSequence(Site &S) {
  rotate(S,
         chainAt(S.node(),
                 [&](const Node &N) { return S.at(N).isOneOf(BO_Comma); }),
         [&](const Node &Last) { return operandType(Last, S.context()); });
}

void rotateSubscripts(Site &S) {
  const std::vector<const Node *> Parts = chainAt(S.node(), [](const Node &N) {
    return N.is<ArraySubscriptExpr>() && N.Children.size() == 2 &&
           isInteger(N.Children.back()->expr().getType());
  });
  if (!Parts.empty())
    rotate(S, ArrayRef(Parts).drop_front(),
           [&](const Node &) { return S.node().expr().getType(); });
}

} // namespace fep
