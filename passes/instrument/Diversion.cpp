#include "passes/instrument/Diversion.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace fep {

SmallVector<CallInst *> outsideCalls(Module &M, StringRef Name) {
  SmallVector<CallInst *> Calls;
  Function *Callee = M.getFunction(Name);
  if (!Callee || !Callee->isDeclaration())
    return Calls;
  for (User *Each : Callee->users())
    if (auto *Call = dyn_cast<CallInst>(Each);
        Call && Call->getCalledOperand() == Callee)
      Calls.push_back(Call);
  return Calls;
}

Diversion prepareDiversion(CallInst &Call, const UnitStub &Stub, size_t Hook) {
  IRBuilder<> B(&Call);
  Diversion Made = {Stub.field(B, Hook), nullptr, nullptr};
  Instruction *Plain = nullptr;
  SplitBlockAndInsertIfThenElse(B.CreateIsNotNull(Made.Hook), &Call,
                                &Made.Instead, &Plain);
  Made.Result = PHINode::Create(Call.getType(), 2, "", Call.getIterator());
  Call.replaceAllUsesWith(Made.Result);
  Call.moveBefore(Plain);
  Made.Result->addIncoming(&Call, Plain->getParent());
  return Made;
}

} // namespace fep
