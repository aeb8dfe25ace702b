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

} // namespace fep
