#include "passes/cases/TestFunctions.h"

#include "contract/Markers.h"
#include "contract/case_events.h"
#include "passes/cases/FailureSigns.h"
#include "passes/cases/Hooks.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fep {
namespace {

bool isNamedAsTest(const Function &F) {
  return F.getName().contains_insensitive("test");
}

SmallVector<Function *> functionsOf(Module &M) {
  SmallVector<Function *> Found;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(Attribute::Naked))
      Found.push_back(&F);
  return Found;
}

/// Measured code has markers, but so has a test that expands a macro of the
/// library. Such a test is told by its name, or by its file's name and by who
/// calls it. A stand-alone build has no markers, and so only offers the runtime
/// more calls than it wants.
SmallVector<Function *> testCodeOf(Module &M) {
  SmallPtrSet<const Function *, 32> Measured;
  for (const CallInst *Marker :
       callsOf(M, {marker::Function, marker::Probe, marker::Unit}))
    Measured.insert(Marker->getFunction());
  const bool IsTestFile =
      sys::path::filename(M.getSourceFileName()).contains_insensitive("test");
  const auto IsOfHarness = [&](const User *Each) {
    const auto *Use = dyn_cast<Instruction>(Each);
    return !Use || !Measured.contains(Use->getFunction()) ||
           isNamedAsTest(*Use->getFunction());
  };
  SmallVector<Function *> Code;
  for (Function *F : functionsOf(M))
    if (!Measured.contains(F) ||
        (F->arg_empty() &&
         (isNamedAsTest(*F) ||
          (IsTestFile && F->hasOneUse() && IsOfHarness(F->user_back())))))
      Code.push_back(F);
  return Code;
}

bool hasShapeOfTest(const Function &F) {
  if (F.getName() == "main" || F.hasNUsesOrMore(2) || F.doesNotReturn() ||
      F.hasAvailableExternallyLinkage() ||
      any_of(F, [](const BasicBlock &Block) {
        return Block.getTerminatingMustTailCall();
      }))
    return false;
  return isNamedAsTest(F) || (F.arg_empty() && F.hasOneUse());
}

/// Whether a function of another unit may report a failure.
bool isNamedAsCheck(const Function &F) {
  const StringRef Name = F.getName();
  return Name.contains_insensitive("assert") ||
         Name.contains_insensitive("fail") ||
         Name.starts_with_insensitive("check") ||
         Name.starts_with_insensitive("expect");
}

/// The functions of \p Code that may show a sign or never return, themselves or
/// through others.
SmallPtrSet<const Function *, 32>
findFallible(Module &M, ArrayRef<Function *> Code, const FailureSigns &Signs) {
  const SmallPtrSet<const Function *, 32> IsTestCode(Code.begin(), Code.end());
  SmallVector<const Function *> Work = Signs.functionsWithSigns();
  for (const Function &F : M)
    if (F.doesNotReturn() || (F.isDeclaration() && isNamedAsCheck(F)))
      Work.push_back(&F);
  SmallPtrSet<const Function *, 32> Fallible(Work.begin(), Work.end());
  while (!Work.empty())
    for (const User *Each : Work.pop_back_val()->users())
      if (const auto *Call = dyn_cast<CallBase>(Each);
          Call && IsTestCode.contains(Call->getFunction()) &&
          Fallible.insert(Call->getFunction()).second)
        Work.push_back(Call->getFunction());
  return Fallible;
}

/// Whether the result of \p F says if it has passed. Whoever calls a function
/// through a pointer, or from another unit, is taken to read it so.
bool returnsStatus(const Function &F, FailureSigns &Signs) {
  if (!F.getReturnType()->isIntOrPtrTy() || Signs.returnsTally(F))
    return false;
  const auto *Call =
      F.use_empty() ? nullptr : dyn_cast<CallBase>(F.user_back());
  if (!Call || Call->getCalledOperand() != &F)
    return true;
  return Signs.decidesOutcome(*Call) ||
         (isNamedAsTest(F) && !Call->use_empty());
}

void observe(Function &F, bool ReturnsStatus, FailureSigns &Signs) {
  SmallVector<ReturnInst *> Returns;
  for (BasicBlock &Block : F)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
      Returns.push_back(Return);
  Instruction *Start = startOf(F);
  IRBuilder<> B(Start);
  // Among the program's own strings, it would change what an overrun reads.
  GlobalVariable *Name = B.CreateGlobalString(F.getName(), "__fep_test_name");
  Name->setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  Name->setSection(".fep.rodata");
  const FailureSigns::Watch Watch = Signs.startWatch(B);
  Value *Ticket =
      callRuntime(Start, FEP_CALL_BEGIN,
                  {Name, addWord(*F.getParent(), "__fep_test_calls")});
  for (ReturnInst *Return : Returns) {
    B.SetInsertPoint(Return);
    callRuntime(
        Return, FEP_CALL_END,
        {Name, Ticket,
         Signs.endWatch(B, Watch,
                        ReturnsStatus ? Return->getReturnValue() : nullptr)});
  }
}

} // namespace

void observeTestFunctions(Module &M) {
  SmallVector<Function *> Code = testCodeOf(M);
  const auto Shaped = to_vector(make_filter_range(
      Code, [](const Function *F) { return hasShapeOfTest(*F); }));
  // A test's helpers and its `main` may have markers too.
  if (!Shaped.empty())
    Code = functionsOf(M);
  FailureSigns Signs(M, Code);
  const auto Fallible = findFallible(M, Code, Signs);
  SmallVector<std::pair<Function *, bool>> Tests;
  for (Function *F : Shaped)
    if (const bool ReturnsStatus = returnsStatus(*F, Signs);
        ReturnsStatus || Fallible.contains(F))
      Tests.emplace_back(F, ReturnsStatus);
  Signs.showSigns();
  for (const auto [F, ReturnsStatus] : Tests)
    observe(*F, ReturnsStatus, Signs);
}

} // namespace fep
