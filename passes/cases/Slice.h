// The values from which one function computes something: a backward slice.
//
// It works on the code as Clang emits it, where local variables are in memory.
// It is not exact. It follows every store to a local variable, whether or not
// that store reaches the load, and only the nearest branch that leads to one.

#ifndef FEP_PASSES_CASES_SLICE_H
#define FEP_PASSES_CASES_SLICE_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace fep {

class Slice {
public:
  explicit Slice(const llvm::Function &F);

  /// Adds \p V and all that it is computed from. The arguments of a call and
  /// the contents of a global variable are not followed.
  void add(const llvm::Value *V);
  /// Adds the conditions of the `if` that \p I stands in.
  void addConditionsOf(const llvm::Instruction &I);
  /// Adds what the function returns.
  void addResults();

  bool contains(const llvm::Value *V) const { return Values.contains(V); }
  llvm::ArrayRef<const llvm::Value *> values() const {
    return Values.getArrayRef();
  }

private:
  void noteConditionsOf(const llvm::BasicBlock &Block);
  void noteInputsOf(const llvm::Instruction &I);
  void follow();

  const llvm::Function &F;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> LoopHeads;
  llvm::SetVector<const llvm::Value *> Values;
  size_t Followed = 0;
};

} // namespace fep

#endif
