#include "mutate/coverage/Places.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace fep {

using Found = Places::Found;

unsigned Places::intern(std::optional<unsigned> Parent, const Decl *By,
                        const std::string &Name) {
  const auto [Entry, IsNew] = Known.try_emplace({Parent, By}, All.size());
  if (!IsNew)
    return Entry->second;
  All.push_back({Name, Ranks[Name]++, Parent, !By, !Parent});
  if (Parent)
    All[*Parent].Children.push_back(Entry->second);
  else
    Roots.emplace_back(cast<VarDecl>(By), Entry->second);
  return Entry->second;
}

std::string Places::keyOf(unsigned Place) const {
  return All[Place].Name + " " + std::to_string(All[Place].Rank);
}

std::optional<Found> Places::declared(const VarDecl &Variable) {
  const ASTContext &Context = Variable.getASTContext();
  const VarDecl &First = *Variable.getCanonicalDecl();
  const auto Name = Stream.indexOf(First.getLocation());
  if (!Name || !First.getIdentifier() || !Stream.isUsers(*Name) ||
      Stream.sources().isInSystemHeader(First.getLocation()) ||
      (First.hasGlobalStorage() && First.getType().isConstant(Context)) ||
      Context.hasSameType(First.getType(), Context.getBuiltinVaListType()))
    return std::nullopt;
  return Found{intern(std::nullopt, &First, First.getName().str()), *Name};
}

std::optional<Found> Places::pointee(std::optional<Found> Pointer) {
  if (!Pointer)
    return std::nullopt;
  return Found{intern(Pointer->Place, nullptr, "*" + nameOf(Pointer->Place)),
               Pointer->Token};
}

std::optional<Found> Places::member(const MemberExpr &Member) {
  std::optional<Found> Base = Member.isArrow() ? targetOf(Member.getBase())
                                               : ofLvalue(Member.getBase());
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Base || !Field)
    return std::nullopt;
  Base->IsInUnion |= Field->getParent()->isUnion();
  if (Base->IsInUnion ||
      (Field->isAnonymousStructOrUnion() && !Field->getType()->isUnionType()))
    return Base;

  const bool IsPointee = All[Base->Place].IsPointee;
  std::string Name = nameOf(Base->Place).substr(IsPointee ? 1 : 0);
  if (Name.front() == '*')
    Name = "(" + Name + ")";
  Name += IsPointee ? "->" : Base->IsElement ? "[]." : ".";
  Name += Field->getIdentifier() ? Field->getName() : "union";
  return Found{intern(Base->Place, Field, Name), Base->Token};
}

std::optional<Found> Places::ofLvalue(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    std::optional<Found> Root = Variable ? declared(*Variable) : std::nullopt;
    if (Root)
      Root->Token = Stream.indexOf(Name->getLocation()).value_or(Root->Token);
    return Root;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return member(*Member);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return Subscript->getBase()->isGLValue() ? ofLvalue(Subscript->getBase())
                                             : targetOf(Subscript->getBase());
  if (const auto *Op = dyn_cast<UnaryOperator>(E))
    return Op->getOpcode() == UO_Deref ? targetOf(Op->getSubExpr())
                                       : ofLvalue(Op->getSubExpr());
  return std::nullopt;
}

std::optional<Found> Places::targetOf(const Expr *Pointer) {
  const Expr *E = Pointer->IgnoreParens();
  const auto Direct = [&](const Expr *Lvalue, bool IsElement) {
    std::optional<Found> Object = ofLvalue(Lvalue);
    if (Object) {
      Object->IsDirect = true;
      Object->IsElement |= IsElement;
    }
    return Object;
  };
  if (!E->getType()->isPointerType())
    return std::nullopt;
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    if (Cast->getCastKind() == CK_ArrayToPointerDecay)
      return Direct(Cast->getSubExpr(), /*IsElement=*/true);
    return Cast->getCastKind() == CK_LValueToRValue
               ? pointee(ofLvalue(Cast->getSubExpr()))
               : targetOf(Cast->getSubExpr());
  }
  if (const auto *Op = dyn_cast<UnaryOperator>(E))
    return Op->getOpcode() == UO_AddrOf
               ? Direct(Op->getSubExpr(), /*IsElement=*/false)
               : pointee(ofLvalue(Op->getSubExpr()));
  const auto *Op = dyn_cast<BinaryOperator>(E);
  if (!Op)
    return std::nullopt;
  if (Op->isAssignmentOp())
    return pointee(ofLvalue(Op->getLHS()));
  return targetOf(Op->getRHS()->getType()->isPointerType() ? Op->getRHS()
                                                           : Op->getLHS());
}

void Places::addWithin(unsigned Place, bool FollowsPointers,
                       SmallVectorImpl<unsigned> &Variables) const {
  for (const unsigned Child : All[Place].Children) {
    if (All[Child].IsPointee && !FollowsPointers)
      continue;
    if (All[Child].IsVariable)
      Variables.push_back(Child);
    addWithin(Child, FollowsPointers, Variables);
  }
}

SmallVector<unsigned, 1> Places::usedBy(unsigned Place) const {
  unsigned Holder = Place;
  while (!All[Holder].IsVariable && !All[Holder].IsPointee)
    Holder = All[Holder].Parent.value_or(Holder);
  SmallVector<unsigned, 1> Variables;
  if (All[Holder].IsVariable)
    Variables.push_back(Holder);
  addWithin(Place, /*FollowsPointers=*/false, Variables);
  return Variables;
}

SmallVector<unsigned, 1> Places::definedBy(unsigned Place) const {
  SmallVector<unsigned, 1> Variables = {Place};
  addWithin(Place, /*FollowsPointers=*/true, Variables);
  return Variables;
}

} // namespace fep
