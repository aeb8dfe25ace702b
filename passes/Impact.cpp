// Makes unoptimized code build the graph of its own run, for dynamic impact
// analysis. Each value gets a *shadow*: the number of its node. The calls go to
// runtime/impact/tracing.c.

#include "contract/impact.h"
#include "contract/ImpactHome.h"
#include "passes/Plugin.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace fep {
namespace {

/// Nothing for a type that does not fit 64 bits.
std::optional<unsigned> impactKindOf(const Type *Own) {
  if (Own->isIntegerTy() && Own->getIntegerBitWidth() <= 64)
    return Own->getIntegerBitWidth();
  if (Own->isFloatTy() || Own->isDoubleTy())
    return Own->isFloatTy() ? FEP_IMPACT_FLOAT : FEP_IMPACT_DOUBLE;
  return Own->isPointerTy() ? std::optional<unsigned>(FEP_IMPACT_POINTER)
                            : std::nullopt;
}

Value *bitsOf(IRBuilder<> &B, Value *Own) {
  Type *Its = Own->getType();
  if (!impactKindOf(Its))
    return B.getInt64(0);
  return B.CreateZExt(
      B.CreateBitOrPointerCast(
          Own,
          B.getIntNTy(Its->isPointerTy() ? 64 : Its->getScalarSizeInBits())),
      B.getInt64Ty());
}

Value *fromBits(IRBuilder<> &B, Value *Bits, Type *Wanted) {
  return B.CreateBitOrPointerCast(
      B.CreateTrunc(Bits, B.getIntNTy(Wanted->isPointerTy()
                                          ? 64
                                          : Wanted->getScalarSizeInBits())),
      Wanted);
}

/// Functions that do what one instruction does, on other operands.
class Operations {
public:
  explicit Operations(Module &M) : M(M) {}

  Function *of(const Instruction &I) {
    const auto *Comparison = dyn_cast<CmpInst>(&I);
    Function *&Known =
        Made[{I.getOpcode(), Comparison ? Comparison->getPredicate() : 0,
              I.getOperand(0)->getType(), I.getType()}];
    if (!Known || isa<SwitchInst>(I))
      Known = make(I);
    return Known;
  }

private:
  Function *make(const Instruction &I) {
    IRBuilder<> B(M.getContext());
    Function *F = Function::Create(
        FunctionType::get(B.getInt64Ty(), {B.getInt64Ty(), B.getInt64Ty()},
                          false),
        GlobalValue::PrivateLinkage, "__fep_operation", M);
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
    Value *Left = fromBits(B, F->getArg(0), I.getOperand(0)->getType());
    if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
      Value *Target = B.getInt64(0);
      for (const auto &Case : Switch->cases())
        Target = B.CreateSelect(B.CreateICmpEQ(Left, const_cast<ConstantInt *>(
                                                         Case.getCaseValue())),
                                B.getInt64(Case.getSuccessorIndex()), Target);
      B.CreateRet(Target);
      return F;
    }
    Instruction *Copy = I.clone();
    Copy->setDebugLoc({});
    Copy->dropPoisonGeneratingFlags();
    Copy->setOperand(0, Left);
    if (I.getNumOperands() > 1) {
      Value *Right = fromBits(B, F->getArg(1), Left->getType());
      // A divisor of 0 or -1 could trap.
      Constant *One =
          I.isIntDivRem() ? ConstantInt::get(Left->getType(), 1) : nullptr;
      Copy->setOperand(
          1, One ? B.CreateSelect(B.CreateICmpULE(B.CreateAdd(Right, One), One),
                                  One, Right)
                 : Right);
    }
    B.Insert(Copy);
    B.CreateRet(bitsOf(B, Copy));
    return F;
  }

  Module &M;
  std::map<std::tuple<unsigned, unsigned, Type *, Type *>, Function *> Made;
};

class Tracer {
public:
  Tracer(Function &F, Operations &Helpers)
      : F(F), B(F.getContext()), Helpers(Helpers) {}

  void trace() {
    std::vector<Instruction *> Original;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : *Block)
        Original.push_back(&I);
    B.SetInsertPoint(&F.getEntryBlock(), F.getEntryBlock().begin());
    findDeciders();
    for (Argument &Each : F.args())
      if (Each.getArgNo() < FEP_IMPACT_ARGUMENTS)
        Shadows[&Each] = hook("argument", {&F, B.getInt32(Each.getArgNo())});
    Caller = hook("argument", {&F, B.getInt32(FEP_IMPACT_ARGUMENTS)});
    for (Instruction *I : Original)
      visit(*I);
    for (const auto &[Own, Shadow] : Merges)
      for (const auto [From, Incoming] :
           zip(Own->blocks(), Own->incoming_values()))
        Shadow->addIncoming(shadowOf(isa<Constant>(Incoming)
                                         ? From->getTerminator()
                                         : Incoming.get()),
                            From);
  }

private:
  /// A block depends on a decision if one outcome always leads to it, and
  /// another may not.
  void findDeciders() {
    const PostDominatorTree After(F);
    for (BasicBlock &Block : F) {
      if (!isa<BranchInst, SwitchInst>(Block.getTerminator()) ||
          Block.getTerminator()->getNumSuccessors() < 2)
        continue;
      AllocaInst *Last = LastTaken[&Block] = B.CreateAlloca(B.getInt32Ty());
      B.CreateStore(B.getInt32(0), Last);
      for (BasicBlock *Next : successors(&Block))
        for (const DomTreeNode *At = After[Next];
             At && At != After[&Block]->getIDom(); At = At->getIDom())
          Deciders[At->getBlock()].insert(Last);
    }
  }

  /// The node of the last decision that control depends on here. Later nodes
  /// have higher numbers.
  Value *decision() {
    Value *Latest = Caller;
    for (AllocaInst *Last : Deciders[B.GetInsertBlock()]) {
      Value *Other = B.CreateLoad(B.getInt32Ty(), Last);
      Latest = B.CreateSelect(B.CreateICmpUGT(Other, Latest), Other, Latest);
    }
    return Latest;
  }

  Value *hook(StringRef Name, ArrayRef<Value *> Arguments) {
    const auto Types = map_to_vector(
        Arguments, [](const Value *Each) { return Each->getType(); });
    return B.CreateCall(F.getParent()->getOrInsertFunction(
                            ("__fep_impact_" + Name).str(),
                            FunctionType::get(B.getInt32Ty(), Types, false)),
                        Arguments);
  }

  Value *shadowOf(const Value *Own) {
    Value *Known = Shadows.lookup(Own);
    return Known ? Known : B.getInt32(0);
  }

  Value *placeOf(const Instruction &I) {
    const DILocation *At = I.getDebugLoc();
    const std::array<uint32_t, 4> Fields = {
        At ? impactHomeOf(At->getFilename(), F.getName()) : 0,
        At ? At->getLine() : 0, At ? At->getColumn() : 0, 0};
    GlobalVariable *&Known = Places[Fields];
    if (Constant *Bytes = ConstantDataArray::get(F.getContext(), Fields);
        !Known)
      Known =
          new GlobalVariable(*F.getParent(), Bytes->getType(), false,
                             GlobalValue::PrivateLinkage, Bytes, "__fep_place");
    return Known;
  }

  Value *operation(Instruction &I, const Instruction &At, Value *Left,
                   Value *Right) {
    return hook("operation",
                {placeOf(At), Helpers.of(I), shadowOf(Left), bitsOf(B, Left),
                 shadowOf(Right), bitsOf(B, Right),
                 B.getInt32(impactKindOf(Left->getType()).value_or(0))});
  }

  void visit(Instruction &I) {
    B.SetInsertPoint(&I);
    if (auto *Merge = dyn_cast<PHINode>(&I))
      Shadows[&I] =
          Merges.emplace_back(Merge, B.CreatePHI(B.getInt32Ty(), 0)).second;
    else if (auto *Store = dyn_cast<StoreInst>(&I))
      store(*Store);
    else if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      hook("copy", {placeOf(I), Copy->getDest(), Copy->getSource(),
                    bitsOf(B, Copy->getLength()), decision()});
    else if (auto *Fill = dyn_cast<MemSetInst>(&I))
      hook("fill", {placeOf(I), Fill->getDest(), shadowOf(Fill->getValue()),
                    bitsOf(B, Fill->getValue()), bitsOf(B, Fill->getLength()),
                    decision()});
    else if (auto *Call = dyn_cast<CallInst>(&I);
             Call && !isa<IntrinsicInst>(I) && !Call->isInlineAsm() &&
             !Call->isMustTailCall())
      call(*Call);
    else if (I.isTerminator())
      leave(I);
    else if (!I.getType()->isVoidTy() && !isa<AllocaInst>(I) && !I.isEHPad())
      compute(I);
  }

  void compute(Instruction &I) {
    B.SetInsertPoint(I.getNextNode());
    Value *Shadow = nullptr;
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Shadow =
          hook("load", {placeOf(I), Load->getPointerOperand(),
                        shadowOf(Load->getPointerOperand()), bitsOf(B, Load)});
    else if (isa<BinaryOperator, UnaryOperator, CmpInst, CastInst>(I) &&
             impactKindOf(I.getType()) &&
             impactKindOf(I.getOperand(0)->getType()))
      Shadow =
          operation(I, I, I.getOperand(0),
                    I.getNumOperands() > 1 ? I.getOperand(1) : B.getInt64(0));
    else
      for (const Value *Operand : I.operands())
        if (Shadows.contains(Operand))
          Shadow = hook("join", {placeOf(I), shadowOf(Operand),
                                 Shadow ? Shadow : B.getInt32(0)});
    if (Shadow)
      Shadows[&I] = Shadow;
  }

  void store(StoreInst &I) {
    Value *Stored = I.getValueOperand(), *Address = I.getPointerOperand();
    Value *Old = I.isSimple()
                     ? bitsOf(B, B.CreateAlignedLoad(Stored->getType(), Address,
                                                     I.getAlign()))
                     : B.getInt64(0);
    hook("store", {placeOf(I), Address, shadowOf(Address), shadowOf(Stored),
                   bitsOf(B, Stored), Old, decision()});
  }

  void call(CallInst &I) {
    static const Regex Output("^(__)?(v?[fd]?printf|f?puts|f?putc|putchar|f?"
                              "write|exit)(_unlocked|_chk)?$");
    static const Regex Reader(
        "printf|puts|cmp|strlen|chr$|strstr|^ato|^f?write");
    static const Regex TextWriter(
        "^(st[rp]n?(cpy|cat)|f?gets|sn?printf|f?read)$|scanf$");
    const StringRef Name = I.getCalledOperand()->getName();
    const unsigned Count =
        std::min<unsigned>(I.arg_size(), FEP_IMPACT_ARGUMENTS);
    for (unsigned Index = 0; Index < Count; ++Index) {
      Value *Own = I.getArgOperand(Index);
      hook("pass", {placeOf(I), B.getInt32(Index), shadowOf(Own),
                    Own->getType()->isPointerTy()
                        ? Own
                        : ConstantPointerNull::get(B.getPtrTy())});
    }
    hook("call", {placeOf(I), I.getCalledOperand(), B.getInt32(Count),
                  decision(), B.getInt32(Output.match(Name))});
    B.SetInsertPoint(I.getNextNode());
    // A bit for each argument through which a function of the C library may
    // write.
    const uint32_t Lends =
        Name.starts_with("sprintf") || Name.starts_with("snprintf") ? 1
        : Reader.match(Name)                                        ? 0
                             : UINT32_MAX;
    Shadows[&I] =
        hook("result", {placeOf(I), I.getCalledOperand(), B.getInt32(Count),
                        B.getInt32(Lends), B.getInt32(TextWriter.match(Name))});
  }

  void leave(Instruction &I) {
    if (const auto *Return = dyn_cast<ReturnInst>(&I);
        Return && !I.getParent()->getTerminatingMustTailCall())
      hook("return", {placeOf(I), &F, shadowOf(Return->getReturnValue()),
                      B.getInt32(F.getName() == "main")});
    AllocaInst *Last = LastTaken.lookup(I.getParent());
    if (!Last)
      return;
    // The branch itself may stand at a keyword, before its statement.
    Value *Condition = I.getOperand(0);
    const Instruction &At =
        isa<Instruction>(Condition) && !isa<PHINode>(Condition)
            ? *cast<Instruction>(Condition)
            : I;
    Value *Outcome = isa<SwitchInst>(I) && impactKindOf(Condition->getType())
                         ? operation(I, At, Condition, B.getInt64(0))
                         : shadowOf(Condition);
    B.CreateStore(
        Shadows[&I] = hook("join", {placeOf(At), Outcome, decision()}), Last);
  }

  Function &F;
  IRBuilder<> B;
  Operations &Helpers;
  Value *Caller = nullptr;
  DenseMap<const Value *, Value *> Shadows;
  std::vector<std::pair<PHINode *, PHINode *>> Merges;
  std::map<std::array<uint32_t, 4>, GlobalVariable *> Places;
  /// For a block that decides, the variable that holds the node of its last
  /// decision in this call.
  DenseMap<const BasicBlock *, AllocaInst *> LastTaken;
  DenseMap<const BasicBlock *, SmallSetVector<AllocaInst *, 2>> Deciders;
};

struct ImpactPass : PassInfoMixin<ImpactPass> {
  static constexpr const char *Name = "fep-impact";
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Operations Helpers(M);
    for (Function *F : to_vector(make_pointer_range(M)))
      if (!F->isDeclaration() && !F->hasFnAttribute(Attribute::Naked) &&
          !F->hasAvailableExternallyLinkage())
        Tracer(*F, Helpers).trace();
    return PreservedAnalyses::none();
  }
};

} // namespace
} // namespace fep

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return fep::describePlugin<fep::ImpactPass>();
}
