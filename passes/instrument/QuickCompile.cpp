#include "passes/instrument/QuickCompile.h"

#include "passes/instrument/TailCalls.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace fep {

static constexpr const char *QuickAttribute = "fep-quick";

void requestQuickCompile(Function &Copy) {
  if (Copy.hasOptNone())
    return;
  Copy.addFnAttr(QuickAttribute);
  // Lines stay, for a sanitizer's reports. Tracking variables is what is slow.
  for (Instruction &I : instructions(Copy))
    I.dropDbgRecords();
}

/// Whether \p F hands calls on to a recorder. If so, its code is known to
/// compile without being inlined.
static bool hasRecorder(const Function &F) {
  return F.getParent()->getFunction((F.getName() + ".fep.record").str());
}

/// Whether the meaning of \p F, or of code that must be inlined into it, rests
/// on what the optimizer finds out. `_FORTIFY_SOURCE` does.
static bool needsOptimizer(const Function &F,
                           SmallPtrSetImpl<const Function *> &Seen) {
  return Seen.insert(&F).second &&
         any_of(instructions(F), [&](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           if (!Call)
             return false;
           if (Call->isInlineAsm())
             return any_of(Call->args(), [](const Value *Operand) {
               return !isa<Constant>(Operand);
             });
           const Function *Callee = Call->getCalledFunction();
           if (!Callee)
             return false;
           if (is_contained({Intrinsic::is_constant, Intrinsic::objectsize},
                            Callee->getIntrinsicID()) ||
               Callee->hasFnAttribute("dontcall-error"))
             return true;
           return !Callee->isDeclaration() && !hasRecorder(*Callee) &&
                  Callee->hasFnAttribute(Attribute::AlwaysInline) &&
                  needsOptimizer(*Callee, Seen);
         });
}

static void chooseInlining(Function &Copy) {
  for (Instruction &I : instructions(Copy)) {
    auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Callee->isDeclaration())
      continue;
    // A function that C99 calls `inline` may have no definition to link with.
    if (Callee->hasAvailableExternallyLinkage()) {
      if (!Call->isNoInline())
        Call->addFnAttr(Attribute::AlwaysInline);
    } else if (hasRecorder(*Callee)) {
      Call->removeFnAttr(Attribute::AlwaysInline);
      Call->setIsNoInline();
    }
  }
}

PreservedAnalyses QuickCompilePass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &Copy : M) {
    if (!Copy.hasFnAttribute(QuickAttribute))
      continue;
    Copy.removeFnAttr(QuickAttribute);
    if (SmallPtrSet<const Function *, 8> Seen; needsOptimizer(Copy, Seen))
      continue;
    chooseInlining(Copy);
    exposeTailCalls(Copy);
    Copy.removeFnAttr(Attribute::OptimizeForSize);
    Copy.removeFnAttr(Attribute::MinSize);
    Copy.removeFnAttr(Attribute::OptimizeForDebugging);
    Copy.addFnAttr(Attribute::OptimizeNone);
  }
  return PreservedAnalyses::none();
}

} // namespace fep
