#include "equivalence/Form.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/BLAKE3.h"

using namespace llvm;

namespace fep {
namespace {

/// Whether it matters when \p I runs. Any other instruction is written into the
/// form where it is first used.
bool isAnchored(const Instruction &I) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return !Slot->isStaticAlloca();
  return I.isTerminator() || I.mayHaveSideEffects() || I.mayReadFromMemory();
}

/// Writes each value and type in full the first time, and as a number after.
class FormWriter {
public:
  Form write(const Function &F) {
    SmallVector<const Instruction *> Anchored;
    for (const Argument &A : F.args())
      Values.try_emplace(&A, Values.size());
    for (const BasicBlock *Block : depth_first(&F)) {
      Values.try_emplace(Block, Values.size());
      for (const Instruction &I : *Block)
        if (isAnchored(I)) {
          Values.try_emplace(&I, Values.size());
          Anchored.push_back(&I);
        }
    }
    type(F.getFunctionType());
    for (const Instruction *I : Anchored)
      instruction(*I);
    if (!IsWhole)
      return std::nullopt;
    return toStringRef(BLAKE3::hash(arrayRefFromStringRef(Bytes))).str();
  }

private:
  void number(uint64_t N) {
    for (; N >= 0x80; N >>= 7)
      Bytes += static_cast<char>(N | 0x80);
    Bytes += static_cast<char>(N);
  }

  template <typename... Ts> void numbers(Ts... Ns) {
    (number(static_cast<uint64_t>(Ns)), ...);
  }

  template <typename T> void list(ArrayRef<T> Ns) {
    number(Ns.size());
    for (const T N : Ns)
      number(N);
  }

  void text(StringRef Text) {
    number(Text.size());
    Bytes += Text;
  }

  void bits(const APInt &N) { list(ArrayRef(N.getRawData(), N.getNumWords())); }

  /// Returns true if \p Item is new, and must now be described.
  template <typename T>
  bool refer(DenseMap<const T *, unsigned> &Known, const T *Item) {
    const auto [Entry, IsNew] = Known.try_emplace(Item, Known.size());
    number(IsNew ? 0 : Entry->second + 1);
    return IsNew;
  }

  void type(const Type *T) {
    if (!refer(Types, T) || T == nullptr)
      return;
    numbers(T->getTypeID(), T->getNumContainedTypes());
    if (T->isIntegerTy())
      number(T->getIntegerBitWidth());
    else if (T->isPointerTy())
      number(T->getPointerAddressSpace());
    else if (T->isArrayTy())
      number(T->getArrayNumElements());
    else if (T->isFunctionTy())
      number(T->isFunctionVarArg());
    else if (const auto *Vector = dyn_cast<VectorType>(T))
      number(Vector->getElementCount().getKnownMinValue());
    else if (const auto *Struct = dyn_cast<StructType>(T))
      number(Struct->isPacked());
    for (const Type *Part : T->subtypes())
      type(Part);
  }

  void value(const Value *V) {
    // The optimizer adds `freeze` to guard against poison, and after
    // `pinHazards` there is no poison.
    while (const auto *Freeze = dyn_cast<FreezeInst>(V))
      V = Freeze->getOperand(0);
    if (!refer(Values, V))
      return;
    if (const auto *I = dyn_cast<Instruction>(V))
      return instruction(*I);
    number(V->getValueID());
    type(V->getType());
    if (const auto *Global = dyn_cast<GlobalValue>(V)) {
      global(*Global);
    } else if (const auto *C = dyn_cast<Constant>(V)) {
      constant(*C);
    } else if (const auto *Asm = dyn_cast<InlineAsm>(V)) {
      text(Asm->getAsmString());
      text(Asm->getConstraintString());
      numbers(Asm->hasSideEffects(), Asm->isAlignStack(), Asm->getDialect());
    } else {
      IsWhole = false;
    }
  }

  void operands(const User &U) {
    number(U.getNumOperands());
    for (const Value *Operand : U.operands())
      value(Operand);
  }

  /// The module defines only a function's own literals and statics, and those
  /// are compared by their contents. Any other global is compared by its name.
  void global(const GlobalValue &Global) {
    const auto *Own = dyn_cast<GlobalVariable>(&Global);
    if (Own == nullptr || !Own->hasLocalLinkage() || !Own->hasInitializer()) {
      IsWhole &= Global.isDeclaration();
      number(0);
      return text(Global.getName());
    }
    numbers(1, Own->isConstant(), Own->isThreadLocal());
    value(Own->getInitializer());
  }

  void constant(const Constant &C) {
    if (const auto *Integer = dyn_cast<ConstantInt>(&C))
      return bits(Integer->getValue());
    if (const auto *Real = dyn_cast<ConstantFP>(&C))
      return bits(Real->getValueAPF().bitcastToAPInt());
    if (const auto *Data = dyn_cast<ConstantDataSequential>(&C))
      return text(Data->getRawDataValues());
    if (const auto *Label = dyn_cast<BlockAddress>(&C))
      return value(Label->getBasicBlock());
    if (const auto *Expression = dyn_cast<ConstantExpr>(&C)) {
      number(Expression->getOpcode());
      IsWhole &= Expression->getOpcode() != Instruction::ShuffleVector;
    }
    if (const auto *Offset = dyn_cast<GEPOperator>(&C))
      type(Offset->getSourceElementType());
    operands(C);
  }

  void instruction(const Instruction &I) {
    number(I.getValueID());
    type(I.getType());
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      return phi(*Phi);
    details(I);
    operands(I);
  }

  void phi(const PHINode &Phi) {
    SmallVector<std::pair<unsigned, const Value *>> Arrivals;
    for (const auto [From, V] : zip(Phi.blocks(), Phi.incoming_values()))
      if (const auto Block = Values.find(From); Block != Values.end())
        Arrivals.emplace_back(Block->second, V.get());
    sort(Arrivals, less_first());
    value(Phi.getParent());
    number(Arrivals.size());
    for (const auto &[From, V] : Arrivals) {
      number(From);
      value(V);
    }
  }

  void call(const CallBase &Call) {
    IsWhole &= !Call.hasOperandBundles();
    type(Call.getFunctionType());
    numbers(Call.getCallingConv(), Call.arg_size());
    for (unsigned Index = 0; Index < Call.arg_size(); ++Index) {
      const AttributeSet Passing = Call.getAttributes().getParamAttrs(Index);
      for (const auto Kind : {Attribute::SExt, Attribute::ZExt,
                              Attribute::InReg, Attribute::StructRet})
        number(Passing.hasAttribute(Kind));
      type(Passing.getByValType());
    }
  }

  /// What an instruction has besides its opcode, type and operands.
  void details(const Instruction &I) {
    if (const auto *Compare = dyn_cast<CmpInst>(&I))
      return number(Compare->getPredicate());
    if (const auto *Offset = dyn_cast<GetElementPtrInst>(&I))
      return type(Offset->getSourceElementType());
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      return numbers(Load->isVolatile(), Load->getOrdering());
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return numbers(Store->isVolatile(), Store->getOrdering());
    if (isa<CallInst, CallBrInst>(I))
      return call(cast<CallBase>(I));
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      return type(Slot->getAllocatedType());
    if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
      return list(Extract->getIndices());
    if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
      return list(Insert->getIndices());
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
      return list(Shuffle->getShuffleMask());
    if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
      return numbers(Update->getOperation(), Update->isVolatile(),
                     Update->getOrdering());
    if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
      return numbers(Swap->isVolatile(), Swap->isWeak(),
                     Swap->getSuccessOrdering(), Swap->getFailureOrdering());
    if (const auto *Fence = dyn_cast<FenceInst>(&I))
      return numbers(Fence->getOrdering(), Fence->getSyncScopeID());
    IsWhole &= isa<BinaryOperator, UnaryOperator, CastInst, SelectInst,
                   ExtractElementInst, InsertElementInst, BranchInst,
                   SwitchInst, IndirectBrInst, ReturnInst, UnreachableInst>(I);
  }

  std::string Bytes;
  DenseMap<const Value *, unsigned> Values;
  DenseMap<const Type *, unsigned> Types;
  /// False once the writer has met something that a form cannot describe.
  bool IsWhole = true;
};

} // namespace

Form formOf(const Function &F) { return FormWriter().write(F); }

} // namespace fep
