#include "passes/instrument/Inlining.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace fep {

static bool isAlwaysInlined(const Function *F) {
  return F && !F->isDeclaration() && F->hasFnAttribute(Attribute::AlwaysInline);
}

/// The functions that are always inlined and in no cycle of direct calls. Each
/// comes after those that it calls.
static SmallVector<Function *> inlinedFromBelow(Module &M) {
  SmallVector<Function *> Found;
  if (none_of(make_pointer_range(M), isAlwaysInlined))
    return Found;
  CallGraph Calls(M);
  for (auto Group = scc_begin(&Calls); !Group.isAtEnd(); ++Group)
    if (Function *F = Group->front()->getFunction();
        isAlwaysInlined(F) && !Group.hasCycle())
      Found.push_back(F);
  return Found;
}

FunctionSet findStepless(Module &M) {
  FunctionSet Found;
  for (const Function *F : inlinedFromBelow(M))
    if (F->hasLocalLinkage() && !F->hasAddressTaken())
      Found.insert(F);
  return Found;
}

bool hasRecorder(const Function &F) {
  return F.getParent()->getFunction((F.getName() + ".fep.record").str());
}

static bool callNeedsOptimizer(const CallBase &Call) {
  // An operand may have to be a constant.
  if (Call.isInlineAsm())
    return any_of(Call.args(),
                  [](const Value *Operand) { return !isa<Constant>(Operand); });
  const Function *Callee = Call.getCalledFunction();
  return Callee &&
         (is_contained({Intrinsic::is_constant, Intrinsic::objectsize},
                       Callee->getIntrinsicID()) ||
          Callee->hasFnAttribute("dontcall-error"));
}

bool needsOptimizer(const Function &F) {
  FunctionSet Seen = {&F};
  for (SmallVector<const Function *> Pending = {&F}; !Pending.empty();)
    for (const Instruction &I : instructions(*Pending.pop_back_val())) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call)
        continue;
      if (callNeedsOptimizer(*Call))
        return true;
      if (const Function *Callee = Call->getCalledFunction();
          isAlwaysInlined(Callee) && !hasRecorder(*Callee) &&
          Seen.insert(Callee).second)
        Pending.push_back(Callee);
    }
  return false;
}

PreservedAnalyses LimitInliningPass::run(Module &M, ModuleAnalysisManager &) {
  // A call costs little beside this many instructions.
  constexpr size_t MostInstructions = 200;
  DenseMap<const Function *, size_t> Sizes;
  for (Function *F : inlinedFromBelow(M)) {
    size_t Size = 0;
    for (const Instruction &I : instructions(*F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      Size += 1 + (Call ? Sizes.lookup(Call->getCalledFunction()) : 0);
    }
    if (Size > MostInstructions && F->hasLocalLinkage() && hasRecorder(*F) &&
        !needsOptimizer(*F))
      F->removeFnAttr(Attribute::AlwaysInline);
    else
      Sizes[F] = Size;
  }
  return PreservedAnalyses::none();
}

} // namespace fep
