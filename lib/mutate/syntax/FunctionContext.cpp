#include "mutate/syntax/FunctionContext.h"

#include "mutate/syntax/RuntimeTypes.h"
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

bool isConstant(const Node &N) {
  return (N.is<IntegerLiteral, CharacterLiteral, FloatingLiteral>() ||
          enumerator(N)) &&
         !N.isNullPointer();
}

bool isAnonymousMember(const Node &N) {
  const auto *Member = N.as<MemberExpr>();
  return Member && !Member->getMemberDecl()->getIdentifier();
}

bool isReference(const Node &N) {
  const auto *Name = N.as<DeclRefExpr>();
  return (N.is<ArraySubscriptExpr, MemberExpr>() || isUnary(N, UO_Deref) ||
          (Name && isa<VarDecl>(Name->getDecl()))) &&
         !isAnonymousMember(N) && !N.isNullPointer();
}

/// Literals are told apart by spelling, and enumerators by value.
static std::string constantKey(const Node &N, const Tokens &Stream) {
  const EnumConstantDecl *Enumerator = enumerator(N);
  return Enumerator ? toString(Enumerator->getInitVal(), 10)
                    : Stream[N.Range.Begin].Text;
}

/// Finds the local declaration of \p Name. Returns null if the name is declared
/// outside the function.
static const NamedDecl *lookUp(StringRef Name, const Scope *Names,
                               bool IsTag = false) {
  for (; Names; Names = Names->Outer)
    if (isa<TagDecl>(Names->Name) == IsTag && Names->Name->getName() == Name)
      return Names->Name;
  return nullptr;
}

FunctionContext::FunctionContext(const Function &F, const Tokens &Stream,
                                 ArrayRef<const VarDecl *> Globals,
                                 uint64_t Seed)
    : F(F), Stream(Stream), Context(F.Declaration->getASTContext()), Seed(Seed),
      Globals(Globals) {
  llvm::StringSet<> Seen;
  llvm::StringMap<size_t> Positions;
  for (const Node &N : F.Nodes) {
    if (!isUsers(N, Stream))
      continue;
    if (const auto *Name = N.as<DeclRefExpr>())
      Named.insert(Name->getDecl()->getCanonicalDecl());
    if (isConstant(N) && Seen.insert(constantKey(N, Stream)).second)
      Constants.push_back(&N);
    if (N.is<ReturnStmt>() && Stream.isUsers(N.Range.Begin))
      add(N, Returns, Positions);
    if (isReference(N) && !N.is<DeclRefExpr>() &&
        isScalar(N.expr().getType()) && !isUnary(*N.Parent, UO_AddrOf) &&
        !N.expr().HasSideEffects(Context))
      add(N, Elements, Positions);
  }
}

void FunctionContext::add(const Node &N, std::vector<Spelling> &Pool,
                          llvm::StringMap<size_t> &Positions) const {
  std::string Text = Stream.expanded(N.Range);
  const auto [Position, IsNew] = Positions.try_emplace(Text, Pool.size());
  if (IsNew)
    Pool.push_back({std::move(Text), {}});
  auto &Meanings = Pool[Position->second].Meanings;
  // Only the last meaning is checked. An older one seldom comes back, and
  // listing it twice does no harm.
  if (Meanings.empty() || !canCopy(*Meanings.back(), N.Names))
    Meanings.push_back(&N);
}

std::vector<const Node *> FunctionContext::offer(ArrayRef<Spelling> Pool,
                                                 const Node &At) const {
  const std::string Own =
      At.is<ReturnStmt>() || At.isExpression() ? Stream.expanded(At.Range) : "";
  std::vector<const Node *> Offered;
  for (const auto &[Text, Meanings] : Pool) {
    const auto *Usable = llvm::find_if(
        Meanings, [&](const Node *N) { return canCopy(*N, At.Names); });
    if (Usable != Meanings.end() && Text != Own)
      Offered.push_back(*Usable);
  }
  return Offered;
}

bool FunctionContext::canCopy(const Node &N, const Scope *Names) const {
  const unsigned First = N.Range.Begin;
  for (unsigned I = First; I < N.Range.End; ++I) {
    const auto Follows = [&](std::initializer_list<tok::TokenKind> Kinds) {
      return I > First && llvm::is_contained(Kinds, Stream[I - 1].Kind);
    };
    // An expression holds these jumps only within a statement expression, and
    // where they lead depends on where they stand.
    if (llvm::is_contained({tok::kw_break, tok::kw_continue, tok::kw_goto},
                           Stream[I].Kind))
      return false;
    if (Names == N.Names || Stream[I].Kind != tok::identifier ||
        Follows({tok::period, tok::arrow}))
      continue;
    const bool IsTag = Follows({tok::kw_struct, tok::kw_union, tok::kw_enum});
    if (lookUp(Stream[I].Text, N.Names, IsTag) !=
        lookUp(Stream[I].Text, Names, IsTag))
      return false;
  }
  return !definesSomething(N, Stream);
}

std::vector<const VarDecl *> FunctionContext::locals(const Node &At) const {
  std::vector<const VarDecl *> Visible;
  llvm::SmallPtrSet<const IdentifierInfo *, 16> Seen;
  for (const Scope *S = At.Names; S; S = S->Outer) {
    const auto *Variable = dyn_cast<VarDecl>(S->Name);
    if (isa<TagDecl>(S->Name) ||
        !Seen.insert(S->Name->getIdentifier()).second || !Variable ||
        Variable->hasExternalStorage())
      continue;
    // A variable has no value yet within its own initializer.
    const auto Declaration = Stream.rangeOf(Variable->getSourceRange());
    const auto Name = Stream.indexOf(Variable->getLocation());
    if (Name && Stream.isUsers(*Name) &&
        !(Declaration && Declaration->contains(At.Range)))
      Visible.push_back(Variable);
  }
  std::ranges::reverse(Visible);
  return Visible;
}

std::vector<const VarDecl *> FunctionContext::globals(const Node &At) const {
  std::vector<const VarDecl *> Visible;
  for (const VarDecl *Variable : Globals) {
    const NamedDecl *Local = lookUp(Variable->getName(), At.Names);
    if (!Local || Local->getCanonicalDecl() == Variable->getCanonicalDecl())
      Visible.push_back(Variable);
  }
  return Visible;
}

std::vector<Constant> FunctionContext::constants(const Node &At) const {
  const std::string Own = isConstant(At) ? constantKey(At, Stream) : "";
  std::vector<Constant> Others;
  for (const Node *Other : Constants) {
    const QualType Type = valueType(Other->expr().getType());
    const std::string Key = constantKey(*Other, Stream);
    if (isInteger(Type) != isInteger(At.expr().getType()) || Key == Own)
      continue;
    const std::string &Name = Stream[Other->Range.Begin].Text;
    Constant C{Name, Name, Type,
               constantBits(Other->expr(), Context).value_or(0)};
    if (const EnumConstantDecl *Enumerator = enumerator(*Other)) {
      const NamedDecl *Local = lookUp(Name, At.Names);
      if (Local ? Local != Enumerator
                : !Enumerator->isDefinedOutsideFunctionOrMethod())
        C.Code = "((" + spell(Type, Context) + ")" + Key + ")";
    }
    Others.push_back(std::move(C));
  }
  return Others;
}

} // namespace fep
