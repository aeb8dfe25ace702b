#include "passes/cases/Hooks.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace fep {

Value *callRuntime(Instruction *Place, StringRef Name,
                   ArrayRef<Value *> Arguments) {
  IRBuilder<> B(Place);
  const SmallVector<Type *> Types(
      map_range(Arguments, std::mem_fn(&Value::getType)));
  FunctionCallee Callee = Place->getModule()->getOrInsertFunction(
      Name, FunctionType::get(B.getInt32Ty(), Types, false));
  auto *Declaration = cast<Function>(Callee.getCallee());
  Declaration->setLinkage(GlobalValue::ExternalWeakLinkage);
  // The reference must go through the GOT. Otherwise a link at a fixed address
  // would settle it as null.
  Declaration->addFnAttr(Attribute::NonLazyBind);

  BasicBlock *Absent = Place->getParent();
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(B.CreateIsNotNull(Declaration), Place, false));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  B.SetInsertPoint(Place);
  PHINode *Result = B.CreatePHI(B.getInt32Ty(), 2);
  Result->addIncoming(B.getInt32(1), Absent);
  Result->addIncoming(Call, Call->getParent());
  return Result;
}

SmallVector<CallInst *> callsOf(Module &M, ArrayRef<StringRef> Names) {
  SmallVector<CallInst *> Calls;
  for (const StringRef Name : Names)
    if (Function *Callee = M.getFunction(Name))
      for (User *Each : Callee->users())
        if (auto *Call = dyn_cast<CallInst>(Each);
            Call && Call->getCalledOperand() == Callee)
          Calls.push_back(Call);
  return Calls;
}

Instruction *startOf(Function &F) {
  return &*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

GlobalVariable *addWord(Module &M, StringRef Name) {
  Type *Word = Type::getInt32Ty(M.getContext());
  auto *Global =
      new GlobalVariable(M, Word, false, GlobalValue::InternalLinkage,
                         Constant::getNullValue(Word), Name,
                         M.global_empty() ? nullptr : &*M.global_begin());
  Global->setSection(".data");
  return Global;
}

} // namespace fep
