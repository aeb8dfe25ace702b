// Lowers a schema's markers, at the start of the pipeline.
//
// Each marked function becomes three. The schema has the guards, and the
// recorder has the probes. The function under the original's name has neither,
// so it optimizes as the user's code would; it calls one of the others while
// the function's latch is open. All count the same steps: one for each call and
// each loop iteration (but see `findStepless`). A function with no mutant needs
// no schema.
//
// In a unit that runs no mutants, each function is just its recorder.

#include "contract/Markers.h"
#include "contract/TablesFile.h"
#include "contract/abi.h"
#include "passes/Plugin.h"
#include "passes/instrument/Comparing.h"
#include "passes/instrument/Floats.h"
#include "passes/instrument/Inlining.h"
#include "passes/instrument/MainArguments.h"
#include "passes/instrument/Peeling.h"
#include "passes/instrument/Printing.h"
#include "passes/instrument/QuickCompile.h"
#include "passes/instrument/Recording.h"
#include "passes/instrument/TailCalls.h"
#include "passes/instrument/UnitStub.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace fep {
namespace {

SmallVector<CallInst *> markersIn(Function &F, StringRef Name) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (calleeName(I) == Name)
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

void replaceMarker(CallInst *Marker, Value *With) {
  Marker->replaceAllUsesWith(With);
  Marker->eraseFromParent();
}

/// The places that count a step: the entry, the end of each block that jumps
/// back, and where `longjmp` lands.
SmallVector<Instruction *> stepsOf(Function &F, bool CountsEntry) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  SmallSetVector<Instruction *, 8> Steps;
  if (CountsEntry)
    Steps.insert(afterAllocas(F));
  for (const auto &[From, To] : BackEdges)
    Steps.insert(const_cast<BasicBlock *>(From)->getTerminator());
  for (Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->canReturnTwice() && !Call->isMustTailCall())
      Steps.insert(I.getNextNode());
  return SmallVector<Instruction *>(Steps.getArrayRef());
}

/// Arguments cannot be passed on from `...`, and a table of label addresses
/// would lead a copy back into its original.
bool canCopy(const Function &F) {
  return !F.isVarArg() && none_of(F, [](const BasicBlock &Block) {
    return Block.hasAddressTaken();
  });
}

/// Where control goes if \p Marker yields zero, if its block does nothing else
/// after it.
BasicBlock *originalAfter(const CallInst &Marker) {
  const auto *Test = dyn_cast<ICmpInst>(Marker.getNextNode());
  if (!Test || !Marker.hasOneUse() || !Test->hasOneUse() ||
      Test->getPredicate() != ICmpInst::ICMP_NE ||
      Test->getOperand(0) != &Marker)
    return nullptr;
  const auto *Zero = dyn_cast<ConstantInt>(Test->getOperand(1));
  const auto *Jump = dyn_cast<BranchInst>(Test->getNextNode());
  return Zero && Zero->isZero() && Jump && Jump->isConditional() &&
                 Jump->getCondition() == Test &&
                 Jump->getSuccessor(1)->phis().empty()
             ? Jump->getSuccessor(1)
             : nullptr;
}

void lowerVisit(CallInst *Marker, const UnitStub &Stub, Value *Operands,
                Value *Choice) {
  IRBuilder<> B(Marker);
  BasicBlock *Closed = Marker->getParent();
  Value *Site = Marker->getArgOperand(0);
  Value *IsOpen = Stub.isLatchOpen(B, Site);
  // No later pass would shorten the way from a closed latch to the original.
  BasicBlock *Original = originalAfter(*Marker);
  if (Original) {
    BasicBlock *Visiting = Closed->splitBasicBlock(Marker);
    ReplaceInstWithInst(Closed->getTerminator(),
                        BranchInst::Create(Visiting, Original, IsOpen));
    Closed->getTerminator()->setMetadata(
        LLVMContext::MD_prof,
        MDBuilder(B.getContext()).createUnlikelyBranchWeights());
  }
  B.SetInsertPoint(Original ? Marker : insertRareBranch(IsOpen, Marker));
  for (auto [Index, Operand] : enumerate(drop_begin(Marker->args()))) {
    const auto *Promotion = dyn_cast<FPExtInst>(Operand);
    B.CreateStore(
        Promotion ? widen(B, Promotion->getOperand(0)) : Operand,
        B.CreateConstInBoundsGEP1_64(B.getInt64Ty(), Operands, Index));
  }
  Value *Chosen = Stub.visit(B, Site, Operands);
  // Only a site with no operands has alternatives to choose from.
  if (Marker->arg_size() == 1)
    B.CreateStore(Chosen, Choice);
  if (Original)
    return replaceMarker(Marker, Chosen);
  BasicBlock *Open = B.GetInsertBlock();

  B.SetInsertPoint(Marker);
  PHINode *Result = B.CreatePHI(B.getInt32Ty(), 2);
  Result->addIncoming(B.getInt32(0), Closed);
  Result->addIncoming(Chosen, Open);
  replaceMarker(Marker, Result);
}

void lowerGuards(Function &F, const UnitStub &Stub) {
  const SmallVector<CallInst *> Visits = markersIn(F, marker::Visit);
  unsigned Slots = 1;
  for (const CallInst *Visit : Visits)
    Slots = std::max(Slots, Visit->arg_size() - 1);
  // After the user's variables, which then lie as they do in a plain build.
  IRBuilder<> B(afterAllocas(F));
  Value *Operands = B.CreateAlloca(ArrayType::get(B.getInt64Ty(), Slots));
  Value *Choice = B.CreateAlloca(B.getInt32Ty());

  for (CallInst *Marker : markersIn(F, marker::Real))
    for (User *Each : make_early_inc_range(Marker->users()))
      if (auto *Cast = dyn_cast<FPTruncInst>(Each);
          Cast && Cast->getType()->isFloatTy()) {
        B.SetInsertPoint(Cast);
        Cast->replaceAllUsesWith(narrow(B, Marker));
        Cast->eraseFromParent();
      }
  for (auto [Name, Slot] : {std::pair{marker::Choice, Choice},
                            {marker::Integer, Operands},
                            {marker::Real, Operands}})
    for (CallInst *Marker : markersIn(F, Name)) {
      B.SetInsertPoint(Marker);
      replaceMarker(Marker, B.CreateLoad(Marker->getType(), Slot));
    }
  // Splitting a block moves its tail, so the last comes first.
  for (CallInst *Marker : reverse(Visits))
    lowerVisit(Marker, Stub, Operands, Choice);
}

/// Removes the guards, and leaves the original's code. At `-O0`, no later pass
/// would remove the alternatives.
void foldGuards(Function &F) {
  for (CallInst *Marker : markersIn(F, marker::Visit)) {
    Constant *Zero = Constant::getNullValue(Marker->getType());
    for (User *Test : make_early_inc_range(Marker->users()))
      if (auto *Compare = dyn_cast<ICmpInst>(Test)) {
        Compare->replaceAllUsesWith(ConstantInt::getBool(
            Compare->getType(), Compare->isTrueWhenEqual()));
        Compare->eraseFromParent();
      }
    replaceMarker(Marker, Zero);
  }
  for (BasicBlock &Block : F)
    ConstantFoldTerminator(&Block);
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Block : make_early_inc_range(F))
    MergeBlockIntoPredecessor(&Block);
}

/// Whether \p F can keep the fuel in a register: it is optimized, and each of
/// its calls comes back to the next instruction.
bool suitsRegister(const Function &F) {
  return !F.hasOptNone() && !F.callsFunctionThatReturnsTwice() &&
         none_of(F, [](const BasicBlock &Block) {
           return isa<CallBase>(Block.getTerminator());
         });
}

/// Calls \p Callee with the arguments of \p F, which it resembles.
CallInst *passOn(IRBuilder<> &B, Function &F, Value *Callee) {
  const SmallVector<Value *> Arguments(make_pointer_range(F.args()));
  CallInst *Call = B.CreateCall(F.getFunctionType(), Callee, Arguments);
  Call->setCallingConv(F.getCallingConv());
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  return Call;
}

void returnResult(IRBuilder<> &B, CallInst *Call) {
  if (Call->getType()->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(Call);
}

/// Makes an empty function with the type and the attributes of \p Schema.
Function &makeLike(Function &Schema, StringRef Suffix) {
  Function &Made =
      *Function::Create(Schema.getFunctionType(), GlobalValue::InternalLinkage,
                        Schema.getName() + Suffix, Schema.getParent());
  Made.copyAttributesFrom(&Schema);
  return Made;
}

/// Makes a function that calls the schema, and tells the runtime once the
/// schema has returned.
Function &makeWatcher(Function &Schema, Value *Site, const UnitStub &Stub) {
  Function &Watcher = makeLike(Schema, ".watch");
  IRBuilder<> B(BasicBlock::Create(Schema.getContext(), "", &Watcher));
  CallInst *Call = passOn(B, Watcher, &Schema);
  Stub.leave(B, Site);
  returnResult(B, Call);
  return Watcher;
}

/// How to pass a call of \p F on with one frame, as in a plain build.
CallInst::TailCallKind tailCallOf(const Function &F) {
  // An argument that lives in this frame needs it to stay.
  if (any_of(F.args(), [](const Argument &A) { return A.hasByValAttr(); }))
    return CallInst::TCK_None;
  // LLVM turns `n * f(n - 1)` into a loop and multiplies at every return, even
  // after `musttail`, and then cannot compile that. Where it may do so, it also
  // makes tail calls unforced.
  const Type &Result = *F.getReturnType();
  const bool MayAccumulate =
      (Result.isIntOrIntVectorTy() || Result.isFPOrFPVectorTy()) &&
      !F.hasOptNone() &&
      !F.getFnAttribute("disable-tail-calls").getValueAsBool();
  return MayAccumulate ? CallInst::TCK_Tail : CallInst::TCK_MustTail;
}

/// Has the function that \p B is in end with a call of \p Copy.
void handOver(IRBuilder<> &B, Value *Copy) {
  Function &F = *B.GetInsertBlock()->getParent();
  CallInst *Call = passOn(B, F, Copy);
  Call->setTailCallKind(tailCallOf(F));
  returnResult(B, Call);
}

Value *chooseCopy(IRBuilder<> &B, Function &Schema, Function &Recorder,
                  Value *Site, const UnitStub &Stub) {
  Value *IsWatched =
      B.CreateIsNotNull(Stub.field(B, offsetof(fep_unit, leave)));
  Value *Guarded =
      B.CreateSelect(IsWatched, &makeWatcher(Schema, Site, Stub), &Schema);
  return B.CreateSelect(B.CreateIsNotNull(Stub.probes(B)), &Recorder, Guarded);
}

void dispatch(Function &F, Function *Schema, Function &Recorder, Value *Site,
              const UnitStub &Stub) {
  Instruction *Start = afterAllocas(F);
  IRBuilder<> B(Start);
  Value *Diverts = Stub.isLatchOpen(B, Site);
  Instruction *Rejoin = insertRareBranch(
      Schema ? Diverts
             : B.CreateAnd(Diverts, B.CreateIsNotNull(Stub.probes(B))),
      Start);
  B.SetInsertPoint(Rejoin);
  if (DISubprogram *Scope = F.getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(F.getContext(), 0, 0, Scope));
  if (!Schema) {
    handOver(B, &Recorder);
  } else if (F.hasFnAttribute(Attribute::AlwaysInline)) {
    // The choice is not repeated wherever the function is inlined.
    Function &Chooser = makeLike(*Schema, ".choose");
    IRBuilder<> Apart(BasicBlock::Create(F.getContext(), "", &Chooser));
    handOver(Apart, chooseCopy(Apart, *Schema, Recorder, Site, Stub));
    handOver(B, &Chooser);
  } else {
    handOver(B, chooseCopy(B, *Schema, Recorder, Site, Stub));
  }
  Rejoin->eraseFromParent();
}

Function &copyOf(Function &F, StringRef Suffix) {
  ValueToValueMapTy Map;
  Function &Copy = *CloneFunction(&F, Map);
  Copy.setName(F.getName() + Suffix);
  Copy.setVisibility(GlobalValue::DefaultVisibility);
  Copy.setLinkage(GlobalValue::InternalLinkage);
  Copy.removeFnAttr(Attribute::AlwaysInline);
  Copy.addFnAttr(Attribute::NoInline);
  requestQuickCompile(Copy);
  return Copy;
}

/// A function declared `pure` or `const` now writes our memory, and may end the
/// process.
void dropPromises(Function &F) {
  for (const auto Kind : {Attribute::Memory, Attribute::WillReturn}) {
    F.removeFnAttr(Kind);
    for (User *Caller : F.users())
      if (auto *Call = dyn_cast<CallBase>(Caller))
        Call->removeFnAttr(Kind);
  }
}

void instrument(Function &F, bool CountsEntry, const UnitStub &Stub,
                FunctionAnalysisManager &Analyses) {
  dropPromises(F);
  // Before folding, which could change which edges lead back.
  const auto CountSteps = [&](Function &Copy) {
    for (Instruction *Step : stepsOf(Copy, CountsEntry))
      Stub.countStep(Step);
  };
  const SmallVector<CallInst *> Entry = markersIn(F, marker::Function);
  Value *Site = Entry.empty() ? nullptr : Entry.front()->getArgOperand(0);
  if (Site)
    Entry.front()->eraseFromParent();
  if (!Stub.runsMutants()) {
    if (!F.hasOptNone())
      peelProbes(F, Analyses);
    return lowerRecording(F, Stub);
  }
  if (!Site)
    return CountSteps(F);
  if (!canCopy(F)) {
    CountSteps(F);
    lowerGuards(F, Stub);
    return lowerRecordingIfAsked(F, Stub);
  }

  Function &Recorder = copyOf(F, ".fep.record");
  CountSteps(Recorder);
  foldGuards(Recorder);
  markTailCalls(Recorder);
  lowerRecording(Recorder, Stub);

  dropRecording(F);
  Function *Schema = nullptr;
  if (!markersIn(F, marker::Visit).empty()) {
    Schema = &copyOf(F, ".fep");
    markTailCalls(*Schema);
    CountSteps(*Schema);
    lowerGuards(*Schema, Stub);
  }

  if (suitsRegister(F))
    Stub.countStepsInRegister(F, stepsOf(F, CountsEntry));
  else
    CountSteps(F);
  foldGuards(F);
  dispatch(F, Schema, Recorder, Site, Stub);
}

/// Makes the annotated variables writable, and lets the runtime visit them
/// before any code of the program reads one.
void visitStatics(Module &M, const UnitStub &Stub) {
  const GlobalVariable *All = M.getGlobalVariable("llvm.global.annotations");
  if (!All)
    return;
  IRBuilder<> B(M.getContext());
  Function *Loader = Function::createWithDefaultAttr(
      FunctionType::get(B.getVoidTy(), false), GlobalValue::InternalLinkage, 0,
      "__fep_load_statics", &M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Loader));
  const FunctionCallee Visit = M.getOrInsertFunction(
      marker::Visit, FunctionType::get(B.getInt32Ty(), B.getInt32Ty(), true));
  const FunctionCallee Probe =
      M.getOrInsertFunction(marker::Probe, B.getVoidTy(), B.getInt32Ty());
  for (const Value *Each : All->getInitializer()->operands()) {
    // The variable, the text, the file, the line and the arguments.
    const auto &Entry = *cast<ConstantStruct>(Each);
    if (StringRef Text; !getConstantStringInfo(Entry.getOperand(1), Text) ||
                        Text != marker::Static)
      continue;
    auto *Variable = cast<GlobalVariable>(Entry.getOperand(0));
    Variable->setConstant(false);
    const Constant &Arguments =
        *cast<GlobalVariable>(Entry.getOperand(4))->getInitializer();
    B.CreateCall(Probe, Arguments.getAggregateElement(1));
    B.CreateCall(Visit, {Arguments.getAggregateElement(0U), Variable});
  }
  B.CreateRetVoid();
  lowerGuards(*Loader, Stub);
  lowerRecordingIfAsked(*Loader, Stub);
  appendToGlobalCtors(M, Loader, UnitStub::Priority + 1);
}

/// Puts the tables in the place of their file's name.
void loadTables(Module &M) {
  GlobalVariable *Name = M.getNamedGlobal(TablesFile);
  StringRef Path;
  if (!Name || !getConstantStringInfo(Name, Path))
    return;
  const auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return M.getContext().emitError("cannot read " + Path + ": " +
                                    File.getError().message());
  Constant *Bytes =
      ConstantDataArray::getString(M.getContext(), (*File)->getBuffer());
  auto *Tables =
      new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                         Name->getLinkage(), Bytes, "__fep_tables", Name);
  Tables->copyAttributesFrom(Name);
  Tables->setAlignment(Align(alignof(uint64_t)));
  Name->replaceAllUsesWith(Tables);
  Name->eraseFromParent();
}

struct InstrumentPass : PassInfoMixin<InstrumentPass> {
  static constexpr const char *Name = "fep-instrument";
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    Function *Unit = M.getFunction(marker::Unit);
    if (!Unit || !Unit->hasOneUse())
      return PreservedAnalyses::all();
    loadTables(M);
    auto &Marker = cast<CallInst>(*Unit->user_back());
    UnitStub Stub(Marker);
    Function *Holder = Marker.getFunction();
    removeFromUsedLists(M, [&](Constant *C) { return C == Holder; });
    Holder->eraseFromParent();

    FunctionAnalysisManager &OfFunctions =
        Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    const FunctionSet Stepless = findStepless(M);
    for (Function *F : SmallVector<Function *>(make_pointer_range(M))) {
      if (F->isDeclaration() || F->hasFnAttribute(Attribute::Naked))
        continue;
      instrument(*F, !Stepless.contains(F), Stub, OfFunctions);
      if (Stub.runsMutants())
        Stub.leaveTrack(*F);
    }
    if (Stub.runsMutants()) {
      divertPrinting(M, Stub);
      divertComparing(M, Stub);
      divertMainArguments(M);
    }
    Stub.addRegistration();
    visitStatics(M, Stub);
    return PreservedAnalyses::none();
  }
};

} // namespace
} // namespace fep

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return fep::describePlugin<fep::InstrumentPass, fep::LimitInliningPass,
                             fep::QuickCompilePass>();
}
