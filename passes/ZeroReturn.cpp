// Makes a function that ends without a value return zero.
//
// Otherwise it returns what was last in a register or on the stack, which no
// two builds agree on. This is a plugin of its own because `fep verify` gives
// stand-alone mutants the same start, and nothing else of the schema.

#include "passes/Plugin.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace fep {
namespace {

/// The slot that Clang's code for `return` writes, and its epilogue reads.
AllocaInst *returnSlot(BasicBlock &Block) {
  const auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
  auto *Load =
      Return ? dyn_cast_or_null<LoadInst>(Return->getReturnValue()) : nullptr;
  auto *Slot = Load ? dyn_cast<AllocaInst>(
                          Load->getPointerOperand()->stripInBoundsOffsets())
                    : nullptr;
  return Slot && Slot->isStaticAlloca() ? Slot : nullptr;
}

struct ZeroReturnPass : PassInfoMixin<ZeroReturnPass> {
  static constexpr const char *Name = "fep-zero-return";
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (Function &F : M)
      for (BasicBlock &Block : F)
        if (AllocaInst *Slot = returnSlot(Block)) {
          BasicBlock::iterator Start = Slot->getIterator();
          while (isa<AllocaInst>(Start))
            ++Start;
          IRBuilder<>(&*Start).CreateStore(
              Constant::getNullValue(Slot->getAllocatedType()), Slot);
        }
    return PreservedAnalyses::none();
  }
};

} // namespace
} // namespace fep

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return fep::describePlugin<fep::ZeroReturnPass>();
}
