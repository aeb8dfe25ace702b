#include "passes/Printing.h"

#include "runtime/abi.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace fep {

static SmallVector<CallInst *> constantCalls(Function *Callee,
                                             unsigned Format) {
  SmallVector<CallInst *> Calls;
  if (!Callee || !Callee->isDeclaration())
    return Calls;
  for (User *Each : Callee->users())
    if (auto *Call = dyn_cast<CallInst>(Each);
        Call && Call->getCalledOperand() == Callee &&
        Call->getType()->isIntegerTy(32) && !Call->isMustTailCall() &&
        Call->arg_size() > Format &&
        Call->getArgOperand(0)->getType()->isPointerTy() &&
        isa<GlobalVariable>(Call->getArgOperand(Format)) &&
        !Call->getAttributes().hasAttrSomewhere(Attribute::ByVal))
      Calls.push_back(Call);
  return Calls;
}

/// \p Output is `stdout`, for a call that names no stream.
static void divert(CallInst *Call, Constant *Output, const UnitStub &Stub) {
  IRBuilder<> B(Call);
  Value *Print = Stub.field(B, offsetof(fep_unit, print));
  Instruction *Diverted = nullptr, *Plain = nullptr;
  SplitBlockAndInsertIfThenElse(B.CreateIsNotNull(Print), Call, &Diverted,
                                &Plain);
  PHINode *Result = PHINode::Create(B.getInt32Ty(), 2, "", Call->getIterator());
  Call->replaceAllUsesWith(Result);
  Call->moveBefore(Plain);
  Result->addIncoming(Call, Plain->getParent());

  B.SetInsertPoint(Diverted);
  SmallVector<Value *> Arguments;
  if (Output)
    Arguments.push_back(B.CreateLoad(B.getPtrTy(), Output));
  append_range(Arguments, Call->args());
  auto *Type =
      FunctionType::get(B.getInt32Ty(), {B.getPtrTy(), B.getPtrTy()}, true);
  Result->addIncoming(B.CreateCall(Type, Print, Arguments),
                      Diverted->getParent());
  if (Result->use_empty())
    Result->eraseFromParent();
}

void divertPrinting(Module &M, UnitStub &Stub) {
  // A program that has its own, or has no C library, must still link.
  if (any_of(M,
             [](const Function &F) { return F.hasFnAttribute("no-builtins"); }))
    return;
  for (const char *Name : {"stdout", "vfprintf"})
    if (const GlobalValue *Own = M.getNamedValue(Name);
        Own && !Own->isDeclaration())
      return;
  IRBuilder<> B(M.getContext());
  for (const auto [Name, Format, Field] :
       {std::tuple{"printf", 0U, offsetof(fep_unit, printf)},
        {"fprintf", 1U, offsetof(fep_unit, fprintf)}}) {
    const SmallVector<CallInst *> Calls =
        constantCalls(M.getFunction(Name), Format);
    if (Calls.empty())
      continue;
    Stub.set(Field, M.getFunction(Name));
    Stub.set(offsetof(fep_unit, vfprintf),
             M.getOrInsertFunction("vfprintf", B.getInt32Ty(), B.getPtrTy(),
                                   B.getPtrTy(), B.getPtrTy())
                 .getCallee());
    for (CallInst *Call : Calls)
      divert(Call,
             Format == 0 ? M.getOrInsertGlobal("stdout", B.getPtrTy())
                         : nullptr,
             Stub);
  }
}

} // namespace fep
