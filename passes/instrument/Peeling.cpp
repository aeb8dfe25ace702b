#include "passes/instrument/Peeling.h"

#include "contract/Markers.h"
#include "passes/instrument/UnitStub.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopPeel.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;

namespace fep {

static bool isTight(const Loop &L) {
  constexpr size_t MostInstructions = 500;
  size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size += Block->size();
  return L.isInnermost() && Size <= MostInstructions && L.isSafeToClone();
}

static void peelLoops(Function &F, FunctionAnalysisManager &Analyses) {
  // Each peeling tidies all loops beside it, at a cost of their number squared.
  constexpr size_t MostLoops = 100;
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  SmallVector<Loop *, 4> Tight = Loops.getLoopsInPreorder();
  erase_if(Tight, [](const Loop *L) { return !isTight(*L); });
  if (Tight.size() > MostLoops)
    return;
  auto &Values = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Tree = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  for (Loop *L : Tight)
    if (ValueToValueMapTy Copies; canPeel(L))
      peelLoop(L, 1,
#if LLVM_VERSION_MAJOR >= 22
               /*PeelLast=*/false,
#endif
               &Loops, &Values, Tree, &Assumptions, true, Copies);
}

void peelProbes(Function &F, FunctionAnalysisManager &Analyses) {
  FunctionPassManager Preparation;
  // A decision's outcomes meet again before its jump, and so dominate nothing.
  Preparation.addPass(JumpThreadingPass());
  Preparation.addPass(LoopSimplifyPass());
  Preparation.addPass(LCSSAPass());
  Analyses.invalidate(F, PreservedAnalyses::none());
  Preparation.run(F, Analyses);
  peelLoops(F, Analyses);

  const DominatorTree Tree(F);
  DenseMap<const Value *, const Instruction *> FirstOf;
  for (const DomTreeNode *Node : depth_first(Tree.getRootNode()))
    for (Instruction &I : make_early_inc_range(*Node->getBlock())) {
      if (calleeName(I) != marker::Probe)
        continue;
      const auto [First, IsNew] = FirstOf.try_emplace(I.getOperand(0), &I);
      if (!IsNew && Tree.dominates(First->second, &I))
        I.eraseFromParent();
    }
}

} // namespace fep
