#include "passes/cases/Frameworks.h"

#include "contract/abi.h"
#include "contract/case_events.h"
#include "passes/cases/Hooks.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace fep {
namespace {

/// Ends the running case just before \p Place. \p HasFailed is a truth value.
void endCase(Instruction *Place, Value *HasFailed) {
  IRBuilder<> B(Place);
  callRuntime(Place, FEP_CASE_END, B.CreateZExt(HasFailed, B.getInt32Ty()));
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
    endCase(End, B.CreateIsNotNull(Flag));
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
      callRuntime(startOf(*Body), FEP_CHECK_NAMED, Fields->getOperand(0));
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

/// greatest asks one function whether to run a case, and that runs the fixture
/// if so. It hands the result to another, with a negative one for a failure.
/// Old releases have the words of both names in another order.
void announceGreatest(Module &M) {
  if (!M.getNamedValue("greatest_info"))
    return;
  for (CallInst *Ask : callsOf(M, {"greatest_test_pre", "greatest_pre_test"})) {
    if (Ask->arg_size() != 1 || !Ask->getType()->isIntegerTy() ||
        !Ask->getArgOperand(0)->getType()->isPointerTy())
      continue;
    Instruction *Next = Ask->getNextNode();
    IRBuilder<> B(Next);
    callRuntime(SplitBlockAndInsertIfThen(B.CreateIsNotNull(Ask), Next, false),
                FEP_CASE_EVENT,
                {Ask->getArgOperand(0), B.getInt32(FEP_CASE_IS_NAMED)});
    callRuntime(
        Ask, FEP_CASE_EVENT,
        {Constant::getNullValue(B.getPtrTy()), B.getInt32(FEP_CASE_PREPARES)});
  }
  for (CallInst *End :
       callsOf(M, {"greatest_test_post", "greatest_post_test"})) {
    Value *Result =
        End->arg_empty() ? nullptr : End->getArgOperand(End->arg_size() - 1);
    if (!Result || !Result->getType()->isIntegerTy())
      continue;
    Instruction *Next = End->getNextNode();
    endCase(Next, IRBuilder<>(Next).CreateIsNeg(Result));
  }
}

/// The field of a structure named \p Structure from which \p Call has loaded
/// its callee, or null.
GetElementPtrInst *fieldCalled(const CallInst &Call, StringRef Structure) {
  auto *Callee = dyn_cast<LoadInst>(Call.getCalledOperand());
  auto *Field = Callee
                    ? dyn_cast<GetElementPtrInst>(Callee->getPointerOperand())
                    : nullptr;
  const auto *Layout =
      Field ? dyn_cast<StructType>(Field->getSourceElementType()) : nullptr;
  return Layout && Layout->hasName() && Layout->getName() == Structure
             ? Field
             : nullptr;
}

/// utest.h calls each case through a record that ends with the case's name. The
/// first argument points to the result, where 1 is a failure.
void announceUtest(Module &M) {
  Function *Runner = M.getFunction("utest_main");
  if (!Runner)
    return;
  for (Instruction &I : instructions(Runner)) {
    auto *Call = dyn_cast<CallInst>(&I);
    GetElementPtrInst *Field =
        Call ? fieldCalled(*Call, "struct.utest_test_state_s") : nullptr;
    if (!Field || Call->arg_empty() ||
        !Call->getArgOperand(0)->getType()->isPointerTy())
      continue;
    auto *Record = cast<StructType>(Field->getSourceElementType());
    if (Record->getNumElements() != 3 ||
        !Record->getElementType(2)->isPointerTy())
      continue;
    IRBuilder<> B(Call);
    callRuntime(
        Call, FEP_CASE_BEGIN,
        B.CreateLoad(B.getPtrTy(),
                     B.CreateStructGEP(Record, Field->getPointerOperand(), 2)));
    Instruction *Next = Call->getNextNode();
    B.SetInsertPoint(Next);
    endCase(Next,
            B.CreateICmpEQ(B.CreateLoad(B.getInt32Ty(), Call->getArgOperand(0)),
                           B.getInt32(1)));
    return;
  }
}

/// munit forks for each case, so the case is observed in the parent. There one
/// call runs it with all its parameters, and counts its failures and errors.
void announceMunit(Module &M) {
  StructType *Runner =
      StructType::getTypeByName(M.getContext(), "struct.MunitTestRunner");
  StructType *Report =
      StructType::getTypeByName(M.getContext(), "struct.MunitReport");
  constexpr unsigned Failed = 2, Errored = 3;
  if (!Runner || !Report || !is_contained(Runner->elements(), Report) ||
      Report->getNumElements() <= Errored)
    return;
  const unsigned Field =
      find(Runner->elements(), Report) - Runner->element_begin();
  for (CallInst *Run : callsOf(M, {"munit_test_runner_run_test"})) {
    if (Run->arg_size() != 3 || !all_of(Run->args(), [](const Value *Each) {
          return Each->getType()->isPointerTy();
        }))
      continue;
    IRBuilder<> B(Run);
    const auto CountFailures = [&] {
      Value *Counts = B.CreateStructGEP(Runner, Run->getArgOperand(0), Field);
      const auto Read = [&](unsigned Index) {
        return B.CreateLoad(B.getInt32Ty(),
                            B.CreateStructGEP(Report, Counts, Index));
      };
      Value *Failures = Read(Failed);
      return B.CreateAdd(Failures, Read(Errored));
    };
    Value *Before = CountFailures();
    // A test's record starts with its name.
    callRuntime(Run, FEP_CASE_BEGIN_IN,
                {Run->getArgOperand(2),
                 B.CreateLoad(B.getPtrTy(), Run->getArgOperand(1))});
    Instruction *Next = Run->getNextNode();
    B.SetInsertPoint(Next);
    endCase(Next, B.CreateICmpNE(CountFailures(), Before));
  }
}

} // namespace

void announceFrameworks(Module &M) {
  for (const auto Announce : {announceUnity, announceCmocka, announceCheck,
                              announceGreatest, announceUtest, announceMunit})
    Announce(M);
}

} // namespace fep
