#include "mutate/Site.h"

#include "mutate/Bits.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace fep {

bool isUsers(const Node &N, const Tokens &Stream) {
  if (const auto *Op = N.as<BinaryOperator>()) {
    const auto Operator = Stream.indexOf(Op->getOperatorLoc());
    return Operator && Stream.isUsers(*Operator);
  }
  if (const auto *Choice = N.as<AbstractConditionalOperator>()) {
    const auto Question = Stream.indexOf(Choice->getQuestionLoc());
    return Question && Stream.isUsers(*Question);
  }
  const bool First = Stream.isUsers(N.Range.Begin);
  const bool Last = Stream.isUsers(N.Range.End - 1);
  if (N.isExpression())
    return First && Last;
  // The semicolon makes `assert(x);` the user's statement.
  return N.Source ? First || Last : Last;
}

static const EnumConstantDecl *enumerator(const Node &N) {
  const auto *Name = N.as<DeclRefExpr>();
  return Name ? dyn_cast<EnumConstantDecl>(Name->getDecl()) : nullptr;
}

static bool isConstant(const Node &N) {
  return (N.is<IntegerLiteral, CharacterLiteral, FloatingLiteral>() ||
          enumerator(N)) &&
         !N.isNullPointer();
}

/// Literals are told apart by spelling, and enumerators by value.
static std::string constantKey(const Node &N, const Tokens &Stream) {
  const EnumConstantDecl *Enumerator = enumerator(N);
  return Enumerator ? toString(Enumerator->getInitVal(), 10)
                    : Stream[N.Range.Begin].Text;
}

Surroundings::Surroundings(const Function &F, const Tokens &Stream,
                           ArrayRef<const VarDecl *> Globals)
    : F(F), Stream(Stream), Context(F.Declaration->getASTContext()),
      Globals(Globals) {
  llvm::StringSet<> Seen;
  for (const Node &N : F.Nodes)
    if (isConstant(N) && isUsers(N, Stream) &&
        Seen.insert(constantKey(N, Stream)).second)
      Constants.push_back(&N);
}

bool Site::isConstant() const { return fep::isConstant(N); }

bool Site::isScalarReference() const {
  const bool IsReference =
      N.is<ArraySubscriptExpr, MemberExpr>() || isUnary(N, UO_Deref) ||
      (N.is<DeclRefExpr>() && isa<VarDecl>(N.as<DeclRefExpr>()->getDecl()));
  return IsReference && isScalar(N.expr().getType()) && !N.isNullPointer();
}

const NamedDecl *Site::lookUpLocal(const NamedDecl &Name) const {
  for (const Scope *S = N.Names; S; S = S->Outer)
    if (S->Name->getIdentifier() == Name.getIdentifier())
      return S->Name;
  return nullptr;
}

std::vector<const VarDecl *> Site::locals() const {
  std::vector<const VarDecl *> Visible;
  llvm::SmallPtrSet<const IdentifierInfo *, 16> Seen;
  for (const Scope *S = N.Names; S; S = S->Outer) {
    const auto *Variable = dyn_cast<VarDecl>(S->Name);
    if (!Seen.insert(S->Name->getIdentifier()).second || !Variable ||
        Variable->hasExternalStorage())
      continue;
    // A variable has no value yet within its own initializer.
    const auto Declaration = Around.Stream.rangeOf(Variable->getSourceRange());
    const auto Name = Around.Stream.indexOf(Variable->getLocation());
    if (Name && Around.Stream.isUsers(*Name) &&
        !(Declaration && Declaration->contains(N.Range)))
      Visible.push_back(Variable);
  }
  std::ranges::reverse(Visible);
  return Visible;
}

std::vector<const VarDecl *> Site::globals() const {
  std::vector<const VarDecl *> Visible;
  for (const VarDecl *Variable : Around.Globals) {
    const NamedDecl *Local = lookUpLocal(*Variable);
    if (!Local || Local->getCanonicalDecl() == Variable->getCanonicalDecl())
      Visible.push_back(Variable);
  }
  return Visible;
}

std::vector<Constant> Site::otherConstants() const {
  const Tokens &Stream = Around.Stream;
  const std::string Own = isConstant() ? constantKey(N, Stream) : "";
  std::vector<Constant> Others;
  for (const Node *Other : Around.Constants) {
    const QualType Type = valueType(Other->expr().getType());
    const std::string Key = constantKey(*Other, Stream);
    if (isInteger(Type) != isInteger(type()) || Key == Own)
      continue;
    const std::string &Name = Stream[Other->Range.Begin].Text;
    Constant C{Name, Name, Type,
               constantBits(Other->expr(), context()).value_or(0)};
    if (const EnumConstantDecl *Enumerator = enumerator(*Other)) {
      const NamedDecl *Local = lookUpLocal(*Enumerator);
      if (Local ? Local != Enumerator
                : !Enumerator->isDefinedOutsideFunctionOrMethod())
        C.Code = "((" + spell(Type, context()) + ")" + Key + ")";
    }
    Others.push_back(std::move(C));
  }
  return Others;
}

static void surround(TokenRange Range, std::string Before, std::string After,
                     std::vector<TokenEdit> &Edits) {
  // Outside whatever is already inserted there.
  Edits.insert(Edits.begin(), {{Range.Begin, Range.Begin}, std::move(Before)});
  Edits.push_back({{Range.End, Range.End}, std::move(After), /*Trails=*/true});
}

void Site::addExpression(QualType Type, std::vector<TokenEdit> Edits,
                         std::string Replacement, Meaning Means) {
  const Retyping Types = retype(N, Type, context());
  if (!Types.IsLegal)
    return;
  if (Types.NeedsCast) {
    surround(N.Range, "((" + spell(type(), context()) + ")", ")", Edits);
    Means = meaning::Compiled{};
  }
  Out.push_back(
      {&N, Means, Types, std::move(Edits), N.Range, std::move(Replacement)});
}

void Site::replaceBy(const VarDecl &Variable) {
  const auto *Own = N.as<DeclRefExpr>();
  const bool NeedsAddress = isUnary(*N.Parent, UO_AddrOf);
  if (!isScalar(Variable.getType()) ||
      (Own &&
       Own->getDecl()->getCanonicalDecl() == Variable.getCanonicalDecl()) ||
      (NeedsAddress ? Variable.getStorageClass() == SC_Register
                    : N.isPlace() && Variable.getType().isConstQualified()))
    return;
  const std::string Name = Variable.getName().str();
  addExpression(Variable.getType(), {{N.Range, Name}}, Name,
                meaning::Variable{&Variable});
}

void Site::replaceBy(const Constant &Value) {
  addExpression(Value.Type, {{N.Range, Value.Code}}, Value.Name,
                meaning::Value{Value.Type, Value.Bits});
}

void Site::nudge(int By) {
  const std::string Sum = (By < 0 ? " - " : " + ") + std::to_string(abs(By));
  std::vector<TokenEdit> Edits;
  surround(N.Range, "(", Sum + ")", Edits);
  addExpression(promotedType(N, context()), std::move(Edits),
                Around.Stream.asWritten(N.Range) + Sum, meaning::Nudge{By});
}

void Site::negateCondition() {
  const Node &Condition = *N.condition();
  // With its parentheses, which may be all that a macro's call has of its own.
  const TokenRange Range =
      Around.Stream.rangeOf(Condition.Whole->getSourceRange())
          .value_or(Condition.Range);
  const TokenRange Shown =
      Condition.isParenthesized() ? Range : Condition.Range;
  std::vector<TokenEdit> Edits;
  surround(Condition.Range, "!(", ")", Edits);
  Out.push_back({&Condition, meaning::Negation{}, Retyping{.Top = &Condition},
                 std::move(Edits), Shown,
                 "!(" + Around.Stream.asWritten(Shown) + ")"});
}

/// Higher binds tighter.
static int precedence(BinaryOperatorKind Kind) {
  static constexpr BinaryOperatorKind LastOfLevel[] = {
      BO_Rem, BO_Sub, BO_Shr,  BO_GE,  BO_NE,      BO_And,
      BO_Xor, BO_Or,  BO_LAnd, BO_LOr, BO_OrAssign};
  return llvm::count_if(LastOfLevel, [&](auto Last) { return Kind <= Last; });
}

/// Whether \p Inner, as an operand of \p Outer, keeps its operands only within
/// parentheses.
static bool needsParentheses(BinaryOperatorKind Inner, BinaryOperatorKind Outer,
                             bool OnTheRight) {
  return OnTheRight ? precedence(Inner) <= precedence(Outer)
                    : precedence(Inner) < precedence(Outer);
}

void Site::replaceOperator(BinaryOperatorKind Kind) {
  const BinaryOperator &Op = *N.as<BinaryOperator>();
  const auto Token = Around.Stream.indexOf(Op.getOperatorLoc());
  if (Kind == Op.getOpcode() || !Token)
    return;
  const TokenRange Range = {*Token, *Token + 1};
  const std::string Spelling = BinaryOperator::getOpcodeStr(Kind).str();
  std::vector<TokenEdit> Edits = {{Range, Spelling}};

  // The tree keeps its shape, whatever the new operator's precedence.
  const auto Protect = [&](const Node &Inner, BinaryOperatorKind InnerKind,
                           BinaryOperatorKind OuterKind) {
    if (!Inner.isParenthesized() &&
        needsParentheses(InnerKind, OuterKind,
                         Inner.Range.End == Inner.Parent->Range.End))
      surround(Inner.Range, "(", ")", Edits);
  };
  if (!Op.isAssignmentOp()) {
    for (const Node *Operand : N.Children)
      if (const auto *Inner = Operand->as<BinaryOperator>())
        Protect(*Operand, Inner->getOpcode(), Kind);
    if (const auto *Outer = N.Parent->as<BinaryOperator>())
      Protect(N, Kind, Outer->getOpcode());
  }
  Out.push_back({&N, meaning::Operation{Kind}, Retyping(), std::move(Edits),
                 Range, Spelling});
}

/// Clang rejects `goto *p` in a function that takes no label's address.
static bool strandsIndirectGoto(const Function &F, const Node &Replaced,
                                const Tokens &Stream) {
  const auto IsOutside = [&](TokenRange Range) {
    return !Replaced.Range.contains(Range);
  };
  if (llvm::none_of(F.Nodes, [&](const Node &N) {
        return N.is<IndirectGotoStmt>() && IsOutside(N.Range);
      }))
    return false;
  // By its tokens, since a static table of labels is not in the tree.
  for (unsigned I = F.body().Range.Begin; I < F.body().Range.End; ++I)
    if (Stream[I].Kind == tok::ampamp && IsOutside({I, I + 1}) &&
        llvm::is_contained({tok::equal, tok::comma, tok::l_brace, tok::l_paren,
                            tok::question, tok::colon},
                           Stream[I - 1].Kind))
      return false;
  return true;
}

void Site::replaceStatement(StringRef Code, Meaning Means) {
  std::string Labels;
  for (const Node *Label : labelsEntered(Around.F, N, Around.Stream))
    Labels += Around.Stream.expanded(labelRange(*Label)) + " ";
  if (strandsIndirectGoto(Around.F, N, Around.Stream))
    Labels += "__fep_label: (void)&&__fep_label; ";
  std::string Text = Labels + (Code.empty() ? ";" : Code.str());
  if (N.is<CompoundStmt>() || !Labels.empty())
    Text = Text == ";" ? "{}" : "{ " + Text + " }";
  Out.push_back({&N, Means, Retyping(), {{N.Range, Text}}, N.Range, Text});
}

} // namespace fep
