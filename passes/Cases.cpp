// Announces the cases of Unity, cmocka and Check to the runtime, with no edit
// to the tests. A program that has no runtime runs as it did.
//
// Each framework has one function here, which `CasesPass::run` calls for every
// unit. runtime/frameworks/README.md says how to add a framework.

#include "contract/abi.h"
#include "contract/case_events.h"
#include "passes/Plugin.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace fep {
namespace {

/// Calls the runtime's \p Name just before \p Place, if a runtime is there.
/// Returns the call's result, which is 1 where there is no runtime.
Value *callRuntime(Instruction *Place, StringRef Name,
                   ArrayRef<Value *> Arguments) {
  IRBuilder<> B(Place);
  const SmallVector<Type *> Types(
      map_range(Arguments, std::mem_fn(&Value::getType)));
  FunctionCallee Callee = Place->getModule()->getOrInsertFunction(
      Name, FunctionType::get(B.getInt32Ty(), Types, false));
  auto *Declaration = cast<Function>(Callee.getCallee());
  Declaration->setLinkage(GlobalValue::ExternalWeakLinkage);
  // The reference must go through the GOT. Otherwise a link at a fixed address
  // would settle it as null.
  Declaration->addFnAttr(Attribute::NonLazyBind);

  BasicBlock *Absent = Place->getParent();
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(B.CreateIsNotNull(Declaration), Place, false));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  B.SetInsertPoint(Place);
  PHINode *Result = B.CreatePHI(B.getInt32Ty(), 2);
  Result->addIncoming(B.getInt32(1), Absent);
  Result->addIncoming(Call, Call->getParent());
  return Result;
}

SmallVector<CallInst *> callsOf(Module &M, ArrayRef<StringRef> Names) {
  SmallVector<CallInst *> Calls;
  for (const StringRef Name : Names)
    if (Function *Callee = M.getFunction(Name))
      for (User *Each : Callee->users())
        if (auto *Call = dyn_cast<CallInst>(Each);
            Call && Call->getCalledOperand() == Callee)
          Calls.push_back(Call);
  return Calls;
}

/// The framework's function \p Name, which is null if the program lacks it. A
/// harness may borrow some of a framework's names and not others.
Constant *ifLinked(Module &M, StringRef Name) {
  if (GlobalValue *Known = M.getNamedValue(Name))
    return Known;
  return Function::Create(
      FunctionType::get(Type::getVoidTy(M.getContext()), false),
      GlobalValue::ExternalWeakLinkage, Name, M);
}

/// The index of `CurrentTestFailed` in Unity's state. Its configuration decides
/// which names and details come before the line number and the counters.
std::optional<unsigned> failureFieldOf(const StructType &State) {
  const ArrayRef<Type *> Fields = State.elements();
  // Counters of one width follow, with no padding between them.
  constexpr unsigned FirstCounter = 1, Failed = 4, Last = 5;
  const auto *Line =
      find_if(Fields, [](const Type *Field) { return Field->isIntegerTy(); });
  unsigned Index = Line - Fields.begin();
  // The size of a stack of details follows its arrays.
  if (Index > 0 && Fields[Index - 1]->isArrayTy())
    ++Index;
  if (Index + Last >= Fields.size() ||
      !all_of(Fields.slice(Index + FirstCounter, Last), [&](const Type *Field) {
        return Field->isIntegerTy() && Field == Fields[Index + Failed];
      }))
    return std::nullopt;
  return Index + Failed;
}

/// All of Unity's runners, generated ones too, set `Unity.CurrentTestName` and
/// later conclude. A runner that filters its cases concludes only the cases
/// that it ran.
void announceUnity(Module &M) {
  GlobalVariable *State = M.getGlobalVariable("Unity");
  auto *Layout = State ? dyn_cast<StructType>(State->getValueType()) : nullptr;
  const std::optional<unsigned> Failed =
      Layout ? failureFieldOf(*Layout) : std::nullopt;
  if (!Failed)
    return;
  const auto IsName = [&](const Value *Address) {
    APInt Offset(64, 0);
    return Address->stripAndAccumulateConstantOffsets(M.getDataLayout(), Offset,
                                                      true) == State &&
           Offset == sizeof(char *);
  };
  SmallVector<StoreInst *> Namings;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && IsName(Store->getPointerOperand()) &&
          Store->getValueOperand()->getType()->isPointerTy() &&
          !isa<ConstantPointerNull>(Store->getValueOperand()))
        Namings.push_back(Store);
  for (StoreInst *Naming : Namings)
    callRuntime(Naming, FEP_CASE_BEGIN, Naming->getValueOperand());

  for (CallInst *End :
       callsOf(M, {"UnityConcludeTest", "UnityConcludeFixtureTest"})) {
    IRBuilder<> B(End);
    Value *Flag = B.CreateLoad(Layout->getElementType(*Failed),
                               B.CreateStructGEP(Layout, State, *Failed));
    callRuntime(End, FEP_CASE_END,
                B.CreateZExt(B.CreateIsNotNull(Flag), B.getInt32Ty()));
  }
}

/// Has the runtime make each call that runs a group of tests. See
/// runtime/frameworks/cmocka.c.
void announceCmocka(Module &M) {
  for (CallInst *Run : callsOf(M, {"_cmocka_run_group_tests"})) {
    if (Run->arg_size() != 5 || !Run->getType()->isIntegerTy(32))
      continue;
    SmallVector<Value *> Arguments = {Run->getCalledOperand(),
                                      ifLinked(M, "cmocka_set_message_output")};
    append_range(Arguments, Run->args());
    auto *Result = cast<PHINode>(callRuntime(Run, FEP_CMOCKA_RUN, Arguments));

    // With no runtime, the library's own call is made.
    BasicBlock *Absent =
        SplitEdge(Result->getIncomingBlock(0), Result->getParent());
    Run->replaceAllUsesWith(Result);
    Run->moveBefore(Absent->getTerminator());
    Result->setIncomingValueForBlock(Absent, Run);
  }
}

/// From release 0.13 on, `START_TEST(x)` defines `x_ttest`, which starts with
/// the name and the function.
void nameCheckTests(Module &M) {
  for (const GlobalVariable &Test : M.globals()) {
    const auto *Fields =
        Test.getName().ends_with("_ttest") && Test.hasInitializer()
            ? dyn_cast<ConstantStruct>(Test.getInitializer())
            : nullptr;
    auto *Body = Fields && Fields->getNumOperands() >= 2
                     ? dyn_cast<Function>(Fields->getOperand(1))
                     : nullptr;
    if (Body && !Body->isDeclaration() &&
        isa<GlobalVariable>(Fields->getOperand(0)))
      callRuntime(&*Body->getEntryBlock().getFirstNonPHIOrDbgOrAlloca(),
                  FEP_CHECK_NAMED, Fields->getOperand(0));
  }
}

/// Tells the runtime of each new group of cases, and of each runner that has
/// finished. See runtime/frameworks/check.c.
void announceCheck(Module &M) {
  nameCheckTests(M);
  for (CallInst *Create : callsOf(M, {"tcase_create"}))
    if (Create->getType()->isPointerTy())
      callRuntime(Create->getNextNode(), FEP_CHECK_CREATED,
                  {Create, ifLinked(M, "tcase_add_checked_fixture"),
                   ifLinked(M, "tr_tcname")});
  for (CallInst *Run :
       callsOf(M, {"srunner_run_all", "srunner_run", "srunner_run_tagged"}))
    if (!Run->arg_empty() && Run->getArgOperand(0)->getType()->isPointerTy())
      callRuntime(Run->getNextNode(), FEP_CHECK_RAN,
                  {Run->getArgOperand(0), ifLinked(M, "srunner_results"),
                   ifLinked(M, "srunner_ntests_run"),
                   ifLinked(M, "tr_tcname")});
}

struct CasesPass : PassInfoMixin<CasesPass> {
  static constexpr const char *Name = "fep-cases";
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    announceUnity(M);
    announceCmocka(M);
    announceCheck(M);
    return PreservedAnalyses::none();
  }
};

} // namespace
} // namespace fep

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return fep::describePlugin<fep::CasesPass>();
}
