// Makes a function that ends without a value return zero.
//
// Otherwise it returns what was last in a register or on the stack, which no
// two builds agree on. This is a plugin of its own because `fep verify` builds
// stand-alone mutants with this pass, and with none of the schema's others.

#include "passes/Plugin.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace fep {
namespace {

/// The slot that Clang's code for `return` writes, and its epilogue reads.
AllocaInst *returnSlot(BasicBlock &Block) {
  const auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
  auto *Load =
      Return ? dyn_cast_or_null<LoadInst>(Return->getReturnValue()) : nullptr;
  if (!Load)
    return nullptr;
  Value *Source = Load->getPointerOperand();
  // A structure that does not fill its registers is read through a copy.
  if (const auto *Copy = dyn_cast_or_null<MemCpyInst>(Load->getPrevNode());
      Copy && Copy->getDest() == Source)
    Source = Copy->getSource();
  auto *Slot = dyn_cast<AllocaInst>(Source->stripInBoundsOffsets());
  if (!Slot || !Slot->isStaticAlloca())
    return nullptr;
  // Only a variable of the program's has a lifetime, as in `return count;`.
  // AddressSanitizer would report a store before its start.
  if (any_of(Slot->users(), IsaPred<LifetimeIntrinsic>))
    return nullptr;
  // A larger one is the program's own, as in `return table[0];`.
  const DataLayout &Layout = Block.getDataLayout();
  return Layout.getTypeAllocSize(Slot->getAllocatedType()) <=
                 Layout.getTypeAllocSize(Load->getType())
             ? Slot
             : nullptr;
}

void zeroResult(Function &F) {
  IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (F.hasParamAttribute(0, Attribute::StructRet))
    B.CreateMemSet(
        F.getArg(0), B.getInt8(0),
        F.getDataLayout().getTypeAllocSize(F.getParamStructRetType(0)),
        F.getParamAlign(0));
  for (BasicBlock &Block : F)
    if (AllocaInst *Slot = returnSlot(Block)) {
      BasicBlock::iterator Start = Slot->getIterator();
      while (isa<AllocaInst>(Start))
        ++Start;
      B.SetInsertPoint(&*Start);
      B.CreateStore(Constant::getNullValue(Slot->getAllocatedType()), Slot);
    }
}

struct ZeroReturnPass : PassInfoMixin<ZeroReturnPass> {
  static constexpr const char *Name = "fep-zero-return";
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (Function &F : M)
      if (!F.isDeclaration() && !F.hasFnAttribute(Attribute::Naked))
        zeroResult(F);
    return PreservedAnalyses::none();
  }
};

} // namespace
} // namespace fep

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return fep::describePlugin<fep::ZeroReturnPass>();
}
