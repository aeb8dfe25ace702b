#include "passes/cases/Slice.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace fep {

/// The condition by which \p Block chooses between two successors, or null.
static const Value *conditionOf(const BasicBlock &Block) {
  const Instruction *Last = Block.getTerminator();
  return !isa<CallBase>(Last) && Last->getNumSuccessors() == 2
             ? Last->getOperand(0)
             : nullptr;
}

Slice::Slice(const Function &F) : F(F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  for (const auto &[Tail, Head] : BackEdges)
    LoopHeads.insert(Head);
}

void Slice::noteConditionsOf(const BasicBlock &Block) {
  // The code after an `if` or a loop runs whatever the condition was.
  if (!all_of(predecessors(&Block), [&](const BasicBlock *Each) {
        return conditionOf(*Each) && !LoopHeads.contains(Each);
      }))
    return;
  for (const BasicBlock *Each : predecessors(&Block))
    Values.insert(conditionOf(*Each));
}

void Slice::noteInputsOf(const Instruction &I) {
  if (isa<AllocaInst>(I)) {
    for (const User *Each : I.users())
      if (const auto *Store = dyn_cast<StoreInst>(Each);
          Store && Store->getPointerOperand() == &I) {
        Values.insert(Store->getValueOperand());
        noteConditionsOf(*Store->getParent());
      }
    return;
  }
  if (const auto *Join = dyn_cast<PHINode>(&I))
    for (const BasicBlock *From : Join->blocks()) {
      if (const Value *Condition = conditionOf(*From))
        Values.insert(Condition);
      else
        noteConditionsOf(*From);
    }
  if (!isa<CallBase>(I))
    Values.insert(I.value_op_begin(), I.value_op_end());
}

void Slice::follow() {
  for (; Followed < Values.size(); ++Followed)
    if (const auto *I = dyn_cast<Instruction>(Values[Followed]))
      noteInputsOf(*I);
}

void Slice::add(const Value *V) {
  Values.insert(V);
  follow();
}

void Slice::addConditionsOf(const Instruction &I) {
  noteConditionsOf(*I.getParent());
  follow();
}

void Slice::addResults() {
  for (const BasicBlock &Block : F)
    if (const auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
        Return && Return->getReturnValue())
      add(Return->getReturnValue());
}

} // namespace fep
