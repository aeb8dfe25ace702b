#include "mutate/syntax/DeadCode.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace fep {

static bool holdsNamedLabel(const Stmt *S) {
  return S &&
         (isa<LabelStmt>(S) || llvm::any_of(S->children(), holdsNamedLabel));
}

const Stmt *skippedPart(const Stmt &Branch, const ASTContext &Context) {
  const auto Skipped = [&](const Expr *Condition, const Stmt *IfTrue,
                           const Stmt *IfFalse) -> const Stmt * {
    bool Holds = false;
    if (!Condition->EvaluateAsBooleanCondition(Holds, Context))
      return nullptr;
    // The compiler keeps what a jump can enter.
    const Stmt *Dead = Holds ? IfFalse : IfTrue;
    return holdsNamedLabel(Dead) ? nullptr : Dead;
  };
  if (const auto *If = dyn_cast<IfStmt>(&Branch))
    return Skipped(If->getCond(), If->getThen(), If->getElse());
  if (const auto *While = dyn_cast<WhileStmt>(&Branch))
    return Skipped(While->getCond(), While->getBody(), nullptr);
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Branch))
    return Skipped(Switch->getCond(), Switch->getBody(), Switch->getBody());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Branch))
    return Skipped(Choice->getCond(), Choice->getTrueExpr(),
                   Choice->getFalseExpr());
  const auto *Op = dyn_cast<BinaryOperator>(&Branch);
  if (!Op || !Op->isLogicalOp())
    return nullptr;
  return Op->getOpcode() == BO_LAnd
             ? Skipped(Op->getLHS(), Op->getRHS(), nullptr)
             : Skipped(Op->getLHS(), nullptr, Op->getRHS());
}

namespace {

class UndefinedNames {
public:
  explicit UndefinedNames(const SourceManager &SM) : SM(SM) {}

  const NamedDecl *firstIn(const Stmt *S) {
    if (!S)
      return nullptr;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      return neededBy(*Name->getDecl());
    for (const Stmt *Child : S->children())
      if (const NamedDecl *Found = firstIn(Child))
        return Found;
    return nullptr;
  }

private:
  const NamedDecl *neededBy(const ValueDecl &Name) {
    if (SM.isInSystemHeader(Name.getCanonicalDecl()->getLocation()) ||
        !Seen.insert(Name.getCanonicalDecl()).second)
      return nullptr;
    if (const auto *Variable = dyn_cast<VarDecl>(&Name))
      return Variable->hasDefinition() ? nullptr : Variable;
    const auto *Callee = dyn_cast<FunctionDecl>(&Name);
    if (!Callee || Callee->getBuiltinID())
      return nullptr;
    if (!Callee->isDefined())
      return Callee;
    // A static function is compiled only if something calls it.
    return Callee->isExternallyVisible() ? nullptr : firstIn(Callee->getBody());
  }

  const SourceManager &SM;
  llvm::SmallPtrSet<const Decl *, 16> Seen;
};

} // namespace

const NamedDecl *undefinedNameBehind(const Stmt &Branch,
                                     const ASTContext &Context) {
  return UndefinedNames(Context.getSourceManager())
      .firstIn(skippedPart(Branch, Context));
}

} // namespace fep
