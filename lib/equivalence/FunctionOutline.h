// A function as a proof sees it: cut at its loops, with its variables apart
// from memory.

#ifndef FEP_EQUIVALENCE_FUNCTIONOUTLINE_H
#define FEP_EQUIVALENCE_FUNCTIONOUTLINE_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

namespace fep {

struct FunctionOutline {
  explicit FunctionOutline(const llvm::Function &F);

  /// The index in `Variables` of the one at \p Address, if that is one.
  std::optional<unsigned> variableAt(const llvm::Value *Address) const;
  /// The index of \p Block in `Cuts`, if it is one.
  std::optional<unsigned> cutAt(const llvm::BasicBlock *Block) const;

  const llvm::Function &F;
  /// The entry, and then each block that a loop jumps back to. Every cycle of
  /// the function has one of them.
  std::vector<const llvm::BasicBlock *> Cuts;
  /// The stack slots that are only loaded and stored, and the others.
  std::vector<const llvm::AllocaInst *> Variables, Objects;
  /// For each cut, a bit for each variable that may be read before it is
  /// written.
  std::vector<llvm::BitVector> Live;
};

} // namespace fep

#endif
