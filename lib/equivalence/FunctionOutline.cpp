#include "equivalence/FunctionOutline.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace fep {

static std::optional<unsigned> indexIn(const auto &Items, const Value *Item) {
  const auto Found = find(Items, Item);
  return Found == Items.end() ? std::nullopt
                              : std::optional<unsigned>(Found - Items.begin());
}

std::optional<unsigned>
FunctionOutline::variableAt(const Value *Address) const {
  return isa<AllocaInst>(Address) ? indexIn(Variables, Address) : std::nullopt;
}

std::optional<unsigned> FunctionOutline::cutAt(const BasicBlock *Block) const {
  return indexIn(Cuts, Block);
}

using LiveSets = DenseMap<const BasicBlock *, BitVector>;

static BitVector liveAtStart(const BasicBlock &Block, const FunctionOutline &Of,
                             const LiveSets &Known) {
  BitVector Live(Of.Variables.size());
  for (const BasicBlock *Next : successors(&Block))
    Live |= Known.lookup(Next);
  for (const Instruction &I : reverse(Block))
    if (const Value *Address = getLoadStorePointerOperand(&I))
      if (const std::optional<unsigned> Index = Of.variableAt(Address))
        Live[*Index] = isa<LoadInst>(I);
  return Live;
}

FunctionOutline::FunctionOutline(const Function &F) : F(F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  for (const BasicBlock &Block : F)
    if (Block.isEntryBlock() ||
        is_contained(make_second_range(BackEdges), &Block))
      Cuts.push_back(&Block);
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && Slot->isStaticAlloca())
      (isAllocaPromotable(Slot) ? Variables : Objects).push_back(Slot);

  LiveSets Known;
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (const BasicBlock &Block : reverse(F)) {
      const BitVector Now = liveAtStart(Block, *this, Known);
      HasGrown |= std::exchange(Known[&Block], Now) != Now;
    }
  for (const BasicBlock *Cut : Cuts)
    Live.push_back(Known[Cut]);
}

} // namespace fep
