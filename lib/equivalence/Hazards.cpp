#include "equivalence/Hazards.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace fep {

/// An address of which nothing is known.
static Constant *opaque(Module &M, StringRef Name) {
  return M.getOrInsertGlobal(
      Name, ArrayType::get(Type::getInt8Ty(M.getContext()), 0));
}

void hideCallees(Module &M) {
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    const std::string Name = F.getName().str();
    F.setName("");
    auto *Hidden = cast<GlobalVariable>(opaque(M, Name));
    if (F.hasExternalWeakLinkage())
      Hidden->setLinkage(F.getLinkage());
    F.replaceUsesWithIf(
        Hidden, [](const Use &U) { return !isa<BlockAddress>(U.getUser()); });
  }
}

namespace {

/// Keeps the attributes that say how arguments are passed, and drops those that
/// promise something about their values.
AttributeList withoutPromises(LLVMContext &Context, AttributeList Attributes,
                              unsigned Arguments) {
  static const AttributeMask Promises = [] {
    AttributeMask Mask = AttributeFuncs::getUBImplyingAttributes();
    for (const auto Kind : {Attribute::NonNull, Attribute::NoAlias,
                            Attribute::Returned, Attribute::NoFPClass})
      Mask.addAttribute(Kind);
    return Mask;
  }();
  SmallVector<AttributeSet> Passing;
  for (unsigned Index = 0; Index < Arguments; ++Index)
    Passing.push_back(
        Attributes.getParamAttrs(Index).removeAttributes(Context, Promises));
  return AttributeList::get(Context, {}, {}, Passing);
}

/// Whether \p I uses `undef` or `poison`, to which Clang has already folded
/// such things as `1 / 0`.
bool usesUndefined(const Instruction &I) {
  return !isa<InsertValueInst, InsertElementInst, ShuffleVectorInst>(I) &&
         any_of(I.operands(), [](const Use &U) { return isa<UndefValue>(U); });
}

/// Whether \p I zeroes a variable that the source leaves uninitialized.
bool isAutoInit(const Instruction &I) {
  const MDNode *Notes = I.getMetadata(LLVMContext::MD_annotation);
  return Notes && isa<StoreInst, MemIntrinsic>(I) &&
         any_of(Notes->operands(), [](const MDOperand &Note) {
           return Note.equalsStr("auto-init");
         });
}

class Pinner {
public:
  explicit Pinner(Function &F)
      : F(F), M(*F.getParent()), Layout(M.getDataLayout()), B(F.getContext()) {}

  bool run() {
    if (F.callsFunctionThatReturnsTwice() ||
        any_of(instructions(F), usesUndefined))
      return false;
    F.setAttributes(
        withoutPromises(F.getContext(), F.getAttributes(), F.arg_size()));
    F.addFnAttr(Attribute::NullPointerIsValid);
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      B.SetInsertPoint(&I);
      if (isAutoInit(I)) {
        makeStale(I);
        continue;
      }
      I.dropPoisonGeneratingFlags();
      I.dropUnknownNonDebugMetadata();
      if (isa<FPMathOperator>(I))
        I.copyFastMathFlags(FastMathFlags());
      visit(I);
    }
    fillStaleSlots();
    return true;
  }

private:
  CallInst *call(const Twine &Name, Type *Result, ArrayRef<Value *> Arguments) {
    const auto Types = map_to_vector(
        Arguments, [](const Value *Argument) { return Argument->getType(); });
    return B.CreateCall(FunctionType::get(Result, Types, false),
                        opaque(M, ("fep." + Name).str()), Arguments);
  }

  /// Inserts a call that may not return, so the optimizer must keep it. The
  /// call writes nothing, so the optimizer can still remove a repeat of it.
  void pin(StringRef Name, ArrayRef<Value *> Arguments) {
    CallInst *Pin = call(Name, B.getInt8Ty(), Arguments);
    Pin->setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
    if (!Arguments.front()->getType()->isPointerTy())
      return;
#if LLVM_VERSION_MAJOR >= 22
    Pin->addParamAttr(
        0, Attribute::getWithCaptureInfo(F.getContext(), CaptureInfo::none()));
#else
    Pin->addParamAttr(0, Attribute::NoCapture);
#endif
  }

  void pinAccess(Value *Address, Value *Size, bool Writes) {
    const auto *Bytes = dyn_cast<ConstantInt>(Size);
    const auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
    if (!Bytes || (Writes && Global && Global->isConstant()) ||
        !isDereferenceableAndAlignedPointer(Address, Align(1),
                                            Bytes->getValue(), Layout))
      pin(Writes ? "write" : "read", {Address, Size});
  }

  /// Replaces \p I by a call, of which the optimizer knows only that the same
  /// operands give the same result.
  void makeOpaque(Instruction &I) {
    makeOpaque(I, I.getOpcodeName(), SmallVector<Value *>(I.operands()));
  }

  void makeOpaque(Instruction &I, StringRef Name, ArrayRef<Value *> Operands) {
    CallInst *Result = call(Name, I.getType(), Operands);
    Result->setDoesNotAccessMemory();
    Result->setDoesNotThrow();
    Result->addFnAttr(Attribute::WillReturn);
    I.replaceAllUsesWith(Result);
    I.eraseFromParent();
  }

  void visit(Instruction &I) {
    using namespace PatternMatch;
    const APInt *Right = nullptr;
    if (isa<LoadInst, StoreInst>(I)) {
      pinAccess(getLoadStorePointerOperand(&I),
                B.getInt64(Layout.getTypeStoreSize(getLoadStoreType(&I))),
                isa<StoreInst>(I));
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      visitCall(*Call);
    } else if (I.isIntDivRem()) {
      if (!match(I.getOperand(1), m_APInt(Right)) || Right->isZero() ||
          Right->isAllOnes())
        pin(I.getOpcode() == Instruction::SDiv ||
                    I.getOpcode() == Instruction::SRem
                ? "divide.signed"
                : "divide",
            {I.getOperand(0), I.getOperand(1)});
    } else if (I.isShift()) {
      if (!match(I.getOperand(1), m_APInt(Right)) ||
          Right->uge(Right->getBitWidth()))
        makeOpaque(I);
    } else if (isa<FPToSIInst, FPToUIInst>(I)) {
      makeOpaque(I);
    } else if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
      if (!Slot->isStaticAlloca())
        pin("allocate", Slot->getArraySize());
    } else if (isa<UnreachableInst>(I)) {
      call("unreachable", B.getVoidTy(), {});
    }
  }

  void visitCall(CallBase &Call) {
    if (auto *Fill = dyn_cast<MemIntrinsic>(&Call)) {
      if (auto *Copy = dyn_cast<MemTransferInst>(Fill))
        pinAccess(Copy->getRawSource(), Copy->getLength(), /*Writes=*/false);
      pinAccess(Fill->getRawDest(), Fill->getLength(), /*Writes=*/true);
    } else if (isa<AssumeInst>(Call)) {
      Call.eraseFromParent();
    } else if (Call.getIntrinsicID() == Intrinsic::abs) {
      // Keep `abs` of the most negative integer from being poison.
      Call.setArgOperand(1, B.getFalse());
    } else if (Call.getIntrinsicID() == Intrinsic::ctlz ||
               Call.getIntrinsicID() == Intrinsic::cttz) {
      makeOpaque(Call, Call.getCalledFunction()->getName(),
                 Call.getArgOperand(0));
    } else if (!isa<IntrinsicInst>(Call)) {
      Call.setAttributes(withoutPromises(F.getContext(), Call.getAttributes(),
                                         Call.arg_size()));
    }
  }

  /// The address of unknown contents, for memory that was never written. The
  /// optimizer could otherwise assume whatever suits it there.
  Value *stale() { return opaque(M, "fep.stale"); }

  /// Makes \p Zeroing store unknown contents. The zero is fep's own, and a
  /// mutant that relies on it is wrong in any other build.
  void makeStale(Instruction &Zeroing) {
    if (auto *Store = dyn_cast<StoreInst>(&Zeroing))
      return Store->setOperand(
          0, B.CreateLoad(Store->getValueOperand()->getType(), stale()));
    const auto &Fill = cast<MemIntrinsic>(Zeroing);
    B.CreateMemCpy(Fill.getRawDest(), {}, stale(), {}, Fill.getLength());
    Zeroing.eraseFromParent();
  }

  /// Gives unknown contents to the stack slots that may be read unwritten,
  /// after a missing `return` or a jump past a declaration.
  void fillStaleSlots() {
    BasicBlock &Entry = F.getEntryBlock();
    SetVector<Value *> Slots;
    for (Instruction &I : Entry)
      if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
        Slots.insert(Slot);
      else if (auto *Store = dyn_cast<StoreInst>(&I))
        Slots.remove(Store->getPointerOperand());
      else if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
        Slots.remove(Fill->getRawDest());
    for (Value *Each : Slots) {
      auto *Slot = cast<AllocaInst>(Each);
      Type *Held = Slot->getAllocatedType();
      B.SetInsertPoint(Slot->getNextNode());
      if (Held->isSingleValueType())
        B.CreateStore(B.CreateLoad(Held, stale()), Slot);
      else
        B.CreateMemCpy(Slot, {}, stale(), {}, Layout.getTypeAllocSize(Held));
    }
  }

  Function &F;
  Module &M;
  const DataLayout &Layout;
  IRBuilder<> B;
};

} // namespace

bool pinHazards(Function &F) { return Pinner(F).run(); }

StringRef hazardOf(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  return Name.consume_front("fep.") ? Name : "";
}

} // namespace fep
