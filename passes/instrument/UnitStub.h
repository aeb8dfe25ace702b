// The inert stub in each object: its `fep_unit`, the code that reads it, and a
// constructor that offers it to the runtime if there is one.

#ifndef FEP_PASSES_INSTRUMENT_UNITSTUB_H
#define FEP_PASSES_INSTRUMENT_UNITSTUB_H

#include "llvm/IR/IRBuilder.h"

namespace fep {

class UnitStub {
public:
  /// Registration comes before the program's own constructors, and its undoing
  /// after the destructors.
  static constexpr int Priority = 1;

  /// Builds the stub that \p Marker describes.
  explicit UnitStub(llvm::CallInst &Marker);

  /// Adds the constructor, and the destructor where the code can be unloaded.
  void addRegistration();

  bool runsMutants() const { return RunsMutants; }

  llvm::Value *isGateOpen(llvm::IRBuilder<> &B, llvm::Value *Site) const;
  /// In a unit that runs mutants, null unless a history is being recorded.
  llvm::Value *probes(llvm::IRBuilder<> &B) const;
  llvm::Value *visit(llvm::IRBuilder<> &B, llvm::Value *Site,
                     llvm::Value *Operands) const;
  void leave(llvm::IRBuilder<> &B, llvm::Value *Site) const;
  /// Has \p F set its track before anything else.
  void leaveTrack(llvm::Function &F) const;
  void countStep(llvm::Instruction *Before) const;
  /// The same for all the \p Steps of \p F, if it is to be optimized. They
  /// store the fuel, but load it only after a call, so a loop need not wait for
  /// memory.
  void countStepsInRegister(llvm::Function &F,
                            llvm::ArrayRef<llvm::Instruction *> Steps) const;

  /// Loads the pointer at \p Offset in the `fep_unit`.
  llvm::Value *field(llvm::IRBuilder<> &B, size_t Offset) const;
  /// Gives that pointer its initial value.
  void set(size_t Offset, llvm::Value *To);

private:
  /// Leaves \p B after the call that is made if no fuel is left.
  void setFuel(llvm::IRBuilder<> &B, llvm::Value *Clock,
               llvm::Value *Fuel) const;

  llvm::Module &M;
  bool RunsMutants;
  llvm::GlobalVariable *Gates;
  llvm::GlobalVariable *Unit;
};

/// Sanitizers have nothing to say about our own memory.
template <typename T> T *unchecked(T *Access) {
  Access->setNoSanitizeMetadata();
  return Access;
}

/// Empty unless \p I calls a function by its name.
llvm::StringRef calleeName(const llvm::Instruction &I);

/// Where a function's own code starts. Its allocas must stay in the entry block
/// to remain part of its frame.
llvm::Instruction *afterAllocas(llvm::Function &F);

/// Splits the block so that new code runs before \p Before, rarely, when
/// \p Condition holds. Returns the place for that code.
llvm::Instruction *insertRareBranch(llvm::Value *Condition,
                                    llvm::Instruction *Before);

} // namespace fep

#endif
