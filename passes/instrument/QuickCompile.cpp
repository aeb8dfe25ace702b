#include "passes/instrument/QuickCompile.h"

#include "contract/optimizing.h"
#include "passes/instrument/Inlining.h"
#include "passes/instrument/TailCalls.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace fep {

static constexpr const char *QuickAttribute = "fep-quick";

void requestQuickCompile(Function &Copy) {
  if (!Copy.hasOptNone() && !std::getenv(FEP_OPTIMIZE_VARIABLE))
    Copy.addFnAttr(QuickAttribute);
  // Only a sanitizer's reports have a use for the lines of a copy.
  if (!Copy.hasFnAttribute(Attribute::SanitizeAddress) &&
      !Copy.hasFnAttribute(Attribute::SanitizeMemory) &&
      !Copy.hasFnAttribute(Attribute::SanitizeThread))
    stripDebugInfo(Copy);
  else if (!Copy.hasOptNone())
    for (Instruction &I : instructions(Copy))
      I.dropDbgRecords();
}

using LocalCopies = DenseMap<const Function *, Function *>;

/// A function that C99 calls `inline` may have no definition to link with. So
/// \p Caller, into which nothing is inlined, calls a copy within the unit.
static void callLocalCopies(Function &Caller, LocalCopies &Made) {
  for (Instruction &I : instructions(Caller)) {
    auto *Call = dyn_cast<CallBase>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || !Callee->hasAvailableExternallyLinkage() ||
        (Callee->hasFnAttribute(Attribute::AlwaysInline) &&
         !Call->isNoInline()))
      continue;
    if (!Made.contains(Callee)) {
      ValueToValueMapTy Map;
      Function *Local = Made[Callee] = CloneFunction(Callee, Map);
      Local->setName(Callee->getName() + ".fep.local");
      Local->setVisibility(GlobalValue::DefaultVisibility);
      Local->setLinkage(GlobalValue::InternalLinkage);
      callLocalCopies(*Local, Made);
    }
    Call->setCalledFunction(Made[Callee]);
  }
}

static void keepMeasuredCalls(Function &Copy) {
  for (Instruction &I : instructions(Copy))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->getCalledFunction() &&
        hasRecorder(*Call->getCalledFunction())) {
      Call->removeFnAttr(Attribute::AlwaysInline);
      Call->setIsNoInline();
    }
}

PreservedAnalyses QuickCompilePass::run(Module &M, ModuleAnalysisManager &) {
  LocalCopies Made;
  for (Function &Copy : M) {
    if (!Copy.hasFnAttribute(QuickAttribute))
      continue;
    Copy.removeFnAttr(QuickAttribute);
    if (needsOptimizer(Copy))
      continue;
    keepMeasuredCalls(Copy);
    callLocalCopies(Copy, Made);
    exposeTailCalls(Copy);
    Copy.removeFnAttr(Attribute::OptimizeForSize);
    Copy.removeFnAttr(Attribute::MinSize);
    Copy.removeFnAttr(Attribute::OptimizeForDebugging);
    Copy.addFnAttr(Attribute::OptimizeNone);
  }
  return PreservedAnalyses::none();
}

} // namespace fep
