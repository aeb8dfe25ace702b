#include "passes/instrument/MainArguments.h"

#include "contract/search.h"
#include "passes/instrument/UnitStub.h"

using namespace llvm;

namespace fep {

/// Gives `Usual` unless \p Condition holds, and then the value of \p Make. The
/// result is a phi before \p Place.
static Value *unlessRarely(Value *Usual, Value *Condition, Instruction *Place,
                           function_ref<Value *(IRBuilder<> &)> Make) {
  BasicBlock *Start = Place->getParent();
  IRBuilder<> B(insertRareBranch(Condition, Place));
  Value *Rare = Make(B);
  BasicBlock *Detour = B.GetInsertBlock();
  B.SetInsertPoint(Place);
  PHINode *Either = B.CreatePHI(Usual->getType(), 2);
  Either->addIncoming(Usual, Start);
  Either->addIncoming(Rare, Detour);
  return Either;
}

void divertMainArguments(Module &M) {
  Function *Main = M.getFunction("main");
  if (!Main || Main->isDeclaration() || Main->arg_size() < 2)
    return;
  Argument *Count = Main->getArg(0), *Words = Main->getArg(1);
  if (!Count->getType()->isIntegerTy() || !Words->getType()->isPointerTy())
    return;
  const SmallVector<Use *> OfCount(make_pointer_range(Count->uses())),
      OfWords(make_pointer_range(Words->uses()));

  Instruction *Place = afterAllocas(*Main);
  IRBuilder<> B(Place);
  Function *Source = Function::Create(FunctionType::get(B.getPtrTy(), false),
                                      GlobalValue::ExternalWeakLinkage,
                                      FEP_SEARCH_ARGUMENTS, M);
  // As for the stub's calls, the reference must go through the GOT.
  Source->addFnAttr(Attribute::NonLazyBind);
  Value *Given = unlessRarely(
      Constant::getNullValue(B.getPtrTy()), B.CreateIsNotNull(Source), Place,
      [&](IRBuilder<> &Rare) { return Rare.CreateCall(Source); });
  B.SetInsertPoint(Place);
  Value *IsGiven = B.CreateIsNotNull(Given);
  Value *NewWords = B.CreateSelect(IsGiven, Given, Words);
  Value *NewCount = unlessRarely(Count, IsGiven, Place, [&](IRBuilder<> &Rare) {
    Type *Word = Rare.getInt64Ty();
    return Rare.CreateTrunc(
        unchecked(
            Rare.CreateLoad(Word, Rare.CreateConstGEP1_64(Word, Given, -1))),
        Count->getType());
  });
  for (Use *Each : OfCount)
    Each->set(NewCount);
  for (Use *Each : OfWords)
    Each->set(NewWords);
}

} // namespace fep
