// The stub in each object: its `fep_unit`, the code that reads that, and a
// constructor that offers the unit to the runtime. If there is no runtime, the
// program runs as the original.

#ifndef FEP_PASSES_INSTRUMENT_UNITSTUB_H
#define FEP_PASSES_INSTRUMENT_UNITSTUB_H

#include "llvm/IR/IRBuilder.h"

namespace fep {

class UnitStub {
public:
  /// With this priority, the unit is registered before the program's own
  /// constructors run, and unregistered after its destructors.
  static constexpr int Priority = 1;

  /// Builds the stub that \p Marker describes.
  explicit UnitStub(llvm::CallInst &Marker);

  /// Adds the constructor, and the destructor where the code can be unloaded.
  void addRegistration();

  bool runsMutants() const { return RunsMutants; }

  llvm::Value *isLatchOpen(llvm::IRBuilder<> &B, llvm::Value *Site) const;
  /// Loads the address of the probes. In a unit that runs mutants, that is null
  /// unless a history is being recorded.
  llvm::Value *probes(llvm::IRBuilder<> &B) const;
  llvm::Value *visit(llvm::IRBuilder<> &B, llvm::Value *Site,
                     llvm::Value *Operands) const;
  void leave(llvm::IRBuilder<> &B, llvm::Value *Site) const;
  /// Has \p F set its track before anything else.
  void leaveTrack(llvm::Function &F) const;
  /// Takes one step from the fuel, and calls `refuel` if none is left.
  void countStep(llvm::Instruction *Before) const;
  /// Does what `countStep` does for all the \p Steps of \p F, which is to be
  /// optimized. Each step stores the fuel, but the fuel is loaded again only
  /// after a call. So a loop need not wait for memory.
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
  llvm::GlobalVariable *Latches;
  llvm::GlobalVariable *Unit;
};

/// Keeps sanitizers from checking an access to the stub's or the runtime's
/// memory.
template <typename T> T *unchecked(T *Access) {
  Access->setNoSanitizeMetadata();
  return Access;
}

/// The name of the function that \p I calls. It is empty unless \p I is a
/// direct call.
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
