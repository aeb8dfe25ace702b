#include "mutate/syntax/Returns.h"

#include "clang/AST/ASTContext.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace fep {

bool Returns::mayReturn(const CallExpr &Call) {
  constexpr unsigned MaxNesting = 64;
  const FunctionDecl *Callee = Call.getDirectCallee();
  const QualType Type = Call.getCallee()->getType()->getPointeeType();
  if ((Callee && Callee->isNoReturn()) ||
      (!Type.isNull() && getFunctionExtInfo(Type).getNoReturn()))
    return false;
  const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
  if (!Definition || !Definition->hasBody() || Definition->isWeak() ||
      Nesting == MaxNesting)
    return true;
  // For recursion, a function is assumed to return while its own body is read.
  if (Known.try_emplace(Definition, true).second) {
    ++Nesting;
    const bool Ends = reachesEnd(*Definition);
    --Nesting;
    Known[Definition] = Ends;
  }
  return Known[Definition];
}

bool Returns::reachesEnd(const FunctionDecl &Definition) {
  const auto Graph = CFG::buildCFG(&Definition, Definition.getBody(),
                                   &Definition.getASTContext(), {});
  if (!Graph)
    return true;
  const auto Stops = [&](const CFGElement &Element) {
    const auto Statement = Element.getAs<CFGStmt>();
    const auto *Call =
        Statement ? dyn_cast<CallExpr>(Statement->getStmt()) : nullptr;
    return Call && !mayReturn(*Call);
  };
  llvm::SetVector<const CFGBlock *> Reached;
  Reached.insert(&Graph->getEntry());
  for (size_t I = 0; I < Reached.size(); ++I)
    if (const CFGBlock &Block = *Reached[I]; llvm::none_of(Block, Stops))
      for (const CFGBlock *Next : Block.succs())
        if (Next)
          Reached.insert(Next);
  return Reached.contains(&Graph->getExit());
}

} // namespace fep
