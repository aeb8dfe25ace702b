#include "passes/instrument/UnitStub.h"

#include "contract/Tracks.h"
#include "contract/stub.h"
#include "passes/instrument/Floats.h"
#include "passes/instrument/Loader.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace fep {

/// The variable goes before the program's variables, so that a mutant which
/// runs off the end of one cannot switch itself off, and meets what it would
/// meet alone.
static GlobalVariable *addGlobal(Module &M, Constant *Initial, StringRef Name) {
  auto *Global = new GlobalVariable(
      M, Initial->getType(), false, GlobalValue::InternalLinkage, Initial, Name,
      M.global_empty() ? nullptr : &*M.global_begin());
  Global->setSection(".data");
  Global->setAlignment(Align(8));
  return Global;
}

static GlobalVariable *addBytes(Module &M, const Value *Count, StringRef Name) {
  auto *Type = ArrayType::get(Type::getInt8Ty(M.getContext()),
                              cast<ConstantInt>(Count)->getZExtValue());
  return addGlobal(M, Constant::getNullValue(Type), Name);
}

UnitStub::UnitStub(CallInst &Marker)
    : M(*Marker.getModule()),
      RunsMutants(cast<ConstantInt>(Marker.getArgOperand(4))->isOne()),
      Latches(addBytes(M, Marker.getArgOperand(2), "__fep_latches")) {
  IRBuilder<> B(M.getContext());
  // Until a runtime attaches, the fuel never ends and no latch is open.
  Constant *Clock = addGlobal(
      M, ConstantStruct::getAnon({B.getInt64(INT64_MAX), B.getInt8(1)}),
      "__fep_clock");

  const SmallVector<Type *> Fields(sizeof(fep_unit) / sizeof(void *),
                                   B.getPtrTy());
  Unit = addGlobal(
      M, Constant::getNullValue(StructType::get(M.getContext(), Fields)),
      "__fep_this_unit");
  set(offsetof(fep_unit, clock), Clock);
  if (!RunsMutants) {
    GlobalVariable *Unread =
        addBytes(M, Marker.getArgOperand(3), "__fep_probes");
    Unread->setSection("");
    set(offsetof(fep_unit, probes), Unread);
  } else {
    set(offsetof(fep_unit, tracks),
        addBytes(M, B.getInt32(FEP_TRACKS), "__fep_tracks"));
  }
  set(offsetof(fep_unit, latches), Latches);
  set(offsetof(fep_unit, tables), Marker.getArgOperand(0));
  set(offsetof(fep_unit, globals), Marker.getArgOperand(1));
}

void UnitStub::set(size_t Offset, Value *To) {
  Unit->setInitializer(ConstantFoldInsertValueInstruction(
      Unit->getInitializer(), cast<Constant>(To), Offset / sizeof(void *)));
}

/// Makes a function that calls the runtime's \p Callee, if there is a runtime.
static Function *callRuntime(Module &M, StringRef Name, StringRef Callee,
                             SmallVector<Value *> Arguments,
                             bool PassEnvironment = false) {
  IRBuilder<> B(M.getContext());
  Type *Pointer = B.getPtrTy();
  // glibc calls a constructor as it calls `main`.
  Function *Caller = Function::createWithDefaultAttr(
      FunctionType::get(B.getVoidTy(), {B.getInt32Ty(), Pointer, Pointer},
                        false),
      GlobalValue::InternalLinkage, 0, Name, &M);

  if (PassEnvironment)
    Arguments.push_back(Caller->getArg(2));
  Function *Target = Function::Create(
      FunctionType::get(B.getVoidTy(),
                        SmallVector<Type *>(Arguments.size(), Pointer), false),
      GlobalValue::ExternalWeakLinkage, Callee, M);
  // The reference must go through the GOT. Otherwise a link at a fixed address
  // would settle it as null.
  Target->addFnAttr(Attribute::NonLazyBind);

  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Caller));
  Instruction *End = B.CreateRetVoid();
  B.SetInsertPoint(End);
  BasicBlock *Start = B.GetInsertBlock();
  B.SetInsertPoint(insertRareBranch(B.CreateIsNull(Target), End));
  CallInst *Loaded = B.CreateCall(&runtimeFinder(M), stubString(B, Callee));
  B.SetInsertPoint(End);
  PHINode *Found = B.CreatePHI(Pointer, 2);
  Found->addIncoming(Target, Start);
  Found->addIncoming(Loaded, Loaded->getParent());
  B.SetInsertPoint(insertRareBranch(B.CreateIsNotNull(Found), End));
  B.CreateCall(Target->getFunctionType(), Found, Arguments);
  return Caller;
}

void UnitStub::addRegistration() {
  if (readsFloatFlagsInline(M))
    appendToGlobalCtors(
        M, callRuntime(M, "__fep_note_flags", FEP_NOTE_FLAG_READER, {}),
        Priority - 1);
  appendToGlobalCtors(M, callRuntime(M, "__fep_load", FEP_ATTACH, {Unit}, true),
                      Priority);
  if (M.getPICLevel() != PICLevel::NotPIC &&
      M.getPIELevel() == PIELevel::Default)
    appendToGlobalDtors(M, callRuntime(M, "__fep_unload", FEP_DETACH, {Unit}),
                        Priority);
}

Value *UnitStub::field(IRBuilder<> &B, size_t Offset) const {
  return unchecked(B.CreateLoad(
      B.getPtrTy(), B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Unit, Offset)));
}

static Value *loadByte(IRBuilder<> &B, Value *Base, Value *Offset) {
  return unchecked(B.CreateLoad(B.getInt8Ty(), B.CreatePtrAdd(Base, Offset)));
}

Value *UnitStub::isLatchOpen(IRBuilder<> &B, Value *Site) const {
  Value *Epoch = loadByte(B, field(B, offsetof(fep_unit, clock)),
                          B.getInt32(offsetof(fep_clock, epoch)));
  return B.CreateICmpEQ(loadByte(B, Latches, Site), Epoch);
}

Value *UnitStub::probes(IRBuilder<> &B) const {
  return field(B, offsetof(fep_unit, probes));
}

Value *UnitStub::visit(IRBuilder<> &B, Value *Site, Value *Operands) const {
  auto *Type = FunctionType::get(
      B.getInt32Ty(), {B.getPtrTy(), B.getInt32Ty(), B.getPtrTy()}, false);
  return B.CreateCall(Type, field(B, offsetof(fep_unit, visit)),
                      {Unit, Site, Operands});
}

void UnitStub::leave(IRBuilder<> &B, Value *Site) const {
  B.CreateCall(
      FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getInt32Ty()}, false),
      field(B, offsetof(fep_unit, leave)), {Unit, Site});
}

void UnitStub::leaveTrack(Function &F) const {
  IRBuilder<> B(afterAllocas(F));
  Value *Tracks = field(B, offsetof(fep_unit, tracks));
  unchecked(B.CreateStore(
      B.getInt8(1), B.CreatePtrAdd(Tracks, B.getInt32(trackOf(F.getName())))));
}

static Value *loadFuel(IRBuilder<> &B, Value *Clock) {
  static_assert(offsetof(fep_clock, fuel) == 0);
  return unchecked(B.CreateLoad(B.getInt64Ty(), Clock));
}

void UnitStub::setFuel(IRBuilder<> &B, Value *Clock, Value *Fuel) const {
  unchecked(B.CreateStore(Fuel, Clock));
  B.SetInsertPoint(insertRareBranch(B.CreateICmpSLT(Fuel, B.getInt64(0)),
                                    &*B.GetInsertPoint()));
  B.CreateCall(FunctionType::get(B.getVoidTy(), false),
               field(B, offsetof(fep_unit, refuel)));
}

void UnitStub::countStep(Instruction *Before) const {
  IRBuilder<> B(Before);
  Value *Clock = field(B, offsetof(fep_unit, clock));
  setFuel(B, Clock, B.CreateSub(loadFuel(B, Clock), B.getInt64(1)));
}

void UnitStub::countStepsInRegister(Function &F,
                                    ArrayRef<Instruction *> Steps) const {
  if (Steps.empty())
    return;
  SmallVector<Instruction *> Returns = {afterAllocas(F)};
  for (Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallInst>(&I);
        Call && !Call->isMustTailCall() && !isAssumeLikeIntrinsic(Call) &&
        !calleeName(I).starts_with("__fep_"))
      Returns.push_back(I.getNextNode());
  IRBuilder<> B(Returns.front());
  Value *KnownClock = B.CreateAlloca(B.getPtrTy());
  Value *KnownFuel = B.CreateAlloca(B.getInt64Ty());
  const auto Look = [&] {
    Value *Clock = field(B, offsetof(fep_unit, clock));
    B.CreateStore(Clock, KnownClock);
    B.CreateStore(loadFuel(B, Clock), KnownFuel);
  };
  for (Instruction *Place : Returns) {
    B.SetInsertPoint(Place);
    Look();
  }
  for (Instruction *Step : Steps) {
    B.SetInsertPoint(Step);
    Value *Fuel =
        B.CreateSub(B.CreateLoad(B.getInt64Ty(), KnownFuel), B.getInt64(1));
    B.CreateStore(Fuel, KnownFuel);
    setFuel(B, B.CreateLoad(B.getPtrTy(), KnownClock), Fuel);
    Look();
  }
}

StringRef calleeName(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledFunction()
             ? Call->getCalledFunction()->getName()
             : "";
}

Instruction *afterAllocas(Function &F) {
  Instruction *First = &*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &I : make_early_inc_range(
           make_range(First->getIterator(), F.getEntryBlock().end())))
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
      Slot->moveBefore(First);
  return First;
}

Instruction *insertRareBranch(Value *Condition, Instruction *Before) {
  return SplitBlockAndInsertIfThen(
      Condition, Before, false,
      MDBuilder(Before->getContext()).createUnlikelyBranchWeights());
}

} // namespace fep
