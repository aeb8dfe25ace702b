#include "passes/instrument/TailCalls.h"

#include "passes/instrument/UnitStub.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace fep {

static bool isMarker(const Instruction &I) {
  return calleeName(I).starts_with("__fep_");
}

static bool escapes(const Value &Address) {
  return any_of(Address.uses(), [](const Use &U) {
    const auto &I = *cast<Instruction>(U.getUser());
    if (isa<GetElementPtrInst>(I))
      return escapes(I);
    if (isa<StoreInst>(I))
      return U.getOperandNo() != StoreInst::getPointerOperandIndex();
    return !isa<LoadInst, MemIntrinsic>(I) && !I.isLifetimeStartOrEnd() &&
           !isMarker(I);
  });
}

void markTailCalls(Function &Schema) {
  if (Schema.hasOptNone() || Schema.callsFunctionThatReturnsTwice() ||
      any_of(Schema.args(),
             [](const Argument &A) { return A.hasByValAttr(); }) ||
      any_of(instructions(Schema), [](const Instruction &I) {
        return isa<AllocaInst>(I) && escapes(I);
      }))
    return;
  for (Instruction &I : instructions(Schema))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getTailCallKind() == CallInst::TCK_None &&
        !isa<IntrinsicInst>(Call) && !isMarker(I))
      Call->setTailCall();
}

/// Whether \p Block does nothing but pass a value on.
static bool onlyPassesOn(const BasicBlock &Block) {
  return all_of(Block, [](const Instruction &I) {
    return isa<PHINode>(I) || I.isLifetimeStartOrEnd() || I.isTerminator();
  });
}

/// Whether the function returns after \p Call with no more work, and with the
/// call's result if it has one of its own.
static bool leadsToReturn(const CallInst &Call) {
  const Instruction *Next = Call.getNextNode();
  while (Next->isLifetimeStartOrEnd())
    Next = Next->getNextNode();
  const Value *Result = &Call;
  for (SmallPtrSet<const BasicBlock *, 4> Seen;;) {
    if (const auto *Return = dyn_cast<ReturnInst>(Next))
      return !Return->getReturnValue() || Return->getReturnValue() == Result;
    const BasicBlock *From = Next->getParent();
    const BasicBlock *To = From->getSingleSuccessor();
    if (!isa<BranchInst>(Next) || !To || !onlyPassesOn(*To) ||
        !Seen.insert(To).second)
      return false;
    for (const PHINode &Phi : To->phis())
      if (Phi.getIncomingValueForBlock(From) == Result) {
        Result = &Phi;
        break;
      }
    Next = To->getTerminator();
  }
}

void exposeTailCalls(Function &Copy) {
  SmallVector<CallInst *> Last;
  for (Instruction &I : instructions(Copy))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->isTailCall() && leadsToReturn(*Call))
      Last.push_back(Call);
  for (CallInst *Call : Last)
    if (BasicBlock *Block = Call->getParent();
        BasicBlock *Next = Block->getSingleSuccessor()) {
      Next->removePredecessor(Block, /*KeepOneInputPHIs=*/true);
      Block->getTerminator()->eraseFromParent();
      ReturnInst::Create(Copy.getContext(),
                         Copy.getReturnType()->isVoidTy() ? nullptr : Call,
                         Block);
    }
}

} // namespace fep
