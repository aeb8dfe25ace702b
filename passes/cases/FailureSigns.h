// The signs by which a call of a test function shows that it has failed,
// although it returns:
// - it counts a failure in a *tally*, which is a global variable that decides
//   the exit code of `main`, or has a name such as `tests_failed`;
// - it changes the gap between two tallies that `main` compares, such as the
//   numbers of checks made and passed;
// - its result is a status, and is zero, or is not;
// - it reports a failed assertion to CUnit.
//
// Each sign is a bit. Only one that the original's call did not show is a
// failure, so a harness may have either 0 or 1 stand for a pass.
//
// Taking any new branch of test code for a failure would need no such list. But
// a test that passes by another way would then be credited with another's kill.

#ifndef FEP_PASSES_CASES_FAILURESIGNS_H
#define FEP_PASSES_CASES_FAILURESIGNS_H

#include "passes/cases/Slice.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include <map>

namespace fep {

class FailureSigns {
public:
  /// Looks for signs in the functions \p Code of \p M, and changes nothing.
  FailureSigns(llvm::Module &M, llvm::ArrayRef<llvm::Function *> Code);

  /// The functions whose own code may show a sign.
  llvm::SmallVector<const llvm::Function *> functionsWithSigns() const;
  /// Whether the result of \p F comes from a tally, and so may tell of the
  /// failures of earlier tests.
  bool returnsTally(const llvm::Function &F) const;
  /// Whether the caller's result, exit or tallies depend on \p Call.
  bool decidesOutcome(const llvm::CallBase &Call);

  /// Makes the code show its signs. Call it once, after the questions above.
  void showSigns();

  /// What a call keeps from its start to its end.
  struct Watch {
    llvm::Value *OuterSigns, *Gap;
  };
  Watch startWatch(llvm::IRBuilder<> &B);
  /// Yields the signs since \p Start. \p Status is the call's result, or null.
  llvm::Value *endWatch(llvm::IRBuilder<> &B, const Watch &Start,
                        llvm::Value *Status);

private:
  void findTalliesOf(const llvm::Function &Main);
  Slice &outcomeOf(const llvm::Function &F);
  llvm::GlobalVariable *shown();
  llvm::Value *readGap(llvm::IRBuilder<> &B) const;
  void show(llvm::IRBuilder<> &B, llvm::Value *Condition, unsigned Sign);

  llvm::Module &M;
  /// The sign of each tally, by its address.
  llvm::MapVector<const llvm::Value *, unsigned> Tallies;
  /// The loads of the two tallies that `main` compares, or nulls.
  std::array<const llvm::LoadInst *, 2> Compared = {};
  llvm::SmallVector<llvm::StoreInst *> TallyStores;
  llvm::SmallVector<llvm::CallInst *> Assertions;
  std::map<const llvm::Function *, Slice> Outcomes;
};

} // namespace fep

#endif
