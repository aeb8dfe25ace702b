#include "equivalence/Terms.h"

#include "equivalence/Hazards.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include <fmt/core.h>

using namespace llvm;

namespace fep {

z3::expr compareTerms(CmpInst::Predicate Test, const z3::expr &A,
                      const z3::expr &B) {
  switch (Test) {
  case CmpInst::ICMP_EQ:
    return A == B;
  case CmpInst::ICMP_NE:
    return A != B;
  case CmpInst::ICMP_SLT:
    return A < B;
  case CmpInst::ICMP_SLE:
    return A <= B;
  case CmpInst::ICMP_ULT:
    return z3::ult(A, B);
  case CmpInst::ICMP_ULE:
    return z3::ule(A, B);
  default:
    return compareTerms(CmpInst::getSwappedPredicate(Test), B, A);
  }
}

unsigned Terms::bitsOf(Type *Of) const {
  return Of && Of->isSized()
             ? std::max<unsigned>(
                   1, Layout.getTypeSizeInBits(Of).getKnownMinValue())
             : 1;
}

z3::expr Terms::resized(const z3::expr &Term, unsigned Bits) {
  const unsigned Own = Term.get_sort().bv_size();
  return Own == Bits  ? Term
         : Own < Bits ? z3::zext(Term, Bits - Own)
                      : Term.extract(Bits - 1, 0);
}

std::string Terms::withTypes(StringRef Name, const User &U) {
  std::string Text = Name.str();
  raw_string_ostream Out(Text);
  Out << ' ' << *U.getType();
  for (const Value *Each : U.operands())
    Out << ' ' << *Each->getType();
  return Text;
}

z3::expr Terms::giveUp(Type *Of) {
  HasGivenUp = true;
  return Words.number(0, bitsOf(Of));
}

z3::expr Terms::of(const Value *V) {
  if (const auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  if (const auto *C = dyn_cast<Constant>(V))
    return Known.emplace(V, ofConstant(*C)).first->second;
  if (const auto *Given = dyn_cast<Argument>(V))
    return Words.unknown(fmt::format("argument{}", Given->getArgNo()),
                         bitsOf(V->getType()));
  const auto Slot = find(Outline.Objects, V);
  // Any other value comes from before the last cut.
  if (Slot == Outline.Objects.end())
    return giveUp(V->getType());
  const uint64_t Size =
      (*Slot)->getAllocationSize(Layout).value_or(TypeSize::getZero());
  return Words.addressOf(
      fmt::format("slot{}/{}", Slot - Outline.Objects.begin(), Size), Size);
}

/// Each copy of a function has literals and static variables of its own. They
/// stand for the original's if they start with the same contents.
z3::expr Terms::ofGlobal(const GlobalVariable &Global) {
  const bool IsOwn = Global.hasLocalLinkage() && Global.hasInitializer();
  std::string Name = Global.getName().str();
  if (IsOwn)
    Name = fmt::format(
        "{} {} {}", static_cast<const void *>(Global.getInitializer()),
        Global.isConstant(),
        Global.isConstant()
            ? ""
            : Global.getName().split('.').second.split('.').first.str());
  if (Globals.emplace(Name, &Global).first->second != &Global ||
      Global.isThreadLocal())
    return giveUp(Global.getType());
  Type *Held = Global.getValueType();
  // Literals may share their bytes, and a weak symbol may be null.
  const bool IsApart = Held->isSized() && !Global.isConstant() &&
                       !Global.hasExternalWeakLinkage();
  return Words.addressOf(
      Name, IsApart ? Layout.getTypeAllocSize(Held).getFixedValue() : 0);
}

z3::expr Terms::ofConstant(const Constant &C) {
  if (C.getType()->isVectorTy())
    return giveUp(C.getType());
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Words.number(Integer->getValue());
  if (const auto *Real = dyn_cast<ConstantFP>(&C))
    return Words.number(Real->getValueAPF().bitcastToAPInt());
  if (C.isNullValue())
    return Words.number(0, bitsOf(C.getType()));
  if (const auto *Global = dyn_cast<GlobalVariable>(&C))
    return ofGlobal(*Global);
  return isa<ConstantExpr>(C) ? compute(cast<Operator>(C))
                              : giveUp(C.getType());
}

z3::expr Terms::address(const GEPOperator &Step) {
  constexpr unsigned Bits = Vocabulary::AddressBits;
#if LLVM_VERSION_MAJOR >= 22
  SmallMapVector<Value *, APInt, 4> Scaled;
#else
  MapVector<Value *, APInt> Scaled;
#endif
  APInt Fixed(Bits, 0);
  if (!Step.collectOffset(Layout, Bits, Scaled, Fixed))
    return giveUp(Step.getType());
  z3::expr Sum = of(Step.getPointerOperand()) + Words.number(Fixed);
  for (const auto &[Index, Scale] : Scaled) {
    const unsigned Own = bitsOf(Index->getType());
    Sum = Sum + (Own < Bits ? z3::sext(of(Index), Bits - Own)
                            : resized(of(Index), Bits)) *
                    Words.number(Scale);
  }
  return Sum;
}

z3::expr Terms::compareReals(const FCmpInst &Test) {
  const Type *Real = Test.getOperand(0)->getType();
  if (!Real->isFloatTy() && !Real->isDoubleTy())
    return unknownResult(CmpInst::getPredicateName(Test.getPredicate()), Test);
  z3::context &Z3 = Words.context();
  const unsigned Digits = Real->getFPMantissaWidth();
  const z3::sort Sort =
      Z3.fpa_sort(Real->getScalarSizeInBits() - Digits, Digits);
  const z3::expr A = z3::to_expr(
                     Z3, Z3_mk_fpa_to_fp_bv(Z3, of(Test.getOperand(0)), Sort)),
                 B = z3::to_expr(
                     Z3, Z3_mk_fpa_to_fp_bv(Z3, of(Test.getOperand(1)), Sort));
  const z3::expr IsEqual = z3::to_expr(Z3, Z3_mk_fpa_eq(Z3, A, B));
  // A predicate is the sum of the relations that make it true.
  const std::pair<unsigned, z3::expr> Relations[] = {
      {CmpInst::FCMP_OEQ, IsEqual},
      {CmpInst::FCMP_OGT, B < A},
      {CmpInst::FCMP_OLT, A < B},
      {CmpInst::FCMP_UNO, !(IsEqual || B < A || A < B)}};
  z3::expr Holds = Z3.bool_val(false);
  for (const auto &[Bit, Relation] : Relations)
    if ((Test.getPredicate() & Bit) != 0)
      Holds = Holds || Relation;
  return z3::ite(Holds, Words.number(1, 1), Words.number(0, 1));
}

/// The member of an aggregate that \p I takes out, by the indices \p Path.
z3::expr Terms::member(const Instruction &I, ArrayRef<unsigned> Path) {
  auto *Whole = dyn_cast<StructType>(I.getOperand(0)->getType());
  if (!Whole || Path.size() != 1)
    return giveUp(I.getType());
  const unsigned Low =
      Layout.getStructLayout(Whole)->getElementOffsetInBits(Path.front());
  return of(I.getOperand(0)).extract(Low + bitsOf(I.getType()) - 1, Low);
}

z3::expr Terms::unknownResult(StringRef Name, const User &U) {
  std::vector<z3::expr> Operands;
  const auto *Call = dyn_cast<CallBase>(&U);
  for (const Value *Each : Call ? Call->args() : U.operands())
    Operands.push_back(of(Each));
  return Words.apply(withTypes(Name, U), Operands,
                     Words.context().bv_sort(bitsOf(U.getType())));
}

static std::optional<z3::expr> integerResult(unsigned Opcode, const z3::expr &A,
                                             const z3::expr &B) {
  switch (Opcode) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::SDiv:
    return A / B;
  case Instruction::UDiv:
    return z3::udiv(A, B);
  case Instruction::SRem:
    return z3::srem(A, B);
  case Instruction::URem:
    return z3::urem(A, B);
  case Instruction::Shl:
    return z3::shl(A, B);
  case Instruction::LShr:
    return z3::lshr(A, B);
  case Instruction::AShr:
    return z3::ashr(A, B);
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  case Instruction::Xor:
    return A ^ B;
  default:
    return std::nullopt;
  }
}

z3::expr Terms::compute(const Operator &Op) {
  if (Op.getType()->isVectorTy() || any_of(Op.operands(), [](const Use &U) {
        return U->getType()->isVectorTy();
      }))
    return giveUp(Op.getType());
  const unsigned Opcode = Op.getOpcode(), Bits = bitsOf(Op.getType());
  const auto Operand = [&](unsigned Index) { return of(Op.getOperand(Index)); };
  switch (Opcode) {
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::BitCast:
    return resized(Operand(0), Bits);
  case Instruction::SExt:
    return z3::sext(Operand(0), Bits - bitsOf(Op.getOperand(0)->getType()));
  case Instruction::GetElementPtr:
    return address(cast<GEPOperator>(Op));
  case Instruction::Select:
    return z3::ite(truthOf(Op.getOperand(0)), Operand(1), Operand(2));
  case Instruction::ICmp:
    return z3::ite(
        compareTerms(cast<ICmpInst>(Op).getPredicate(), Operand(0), Operand(1)),
        Words.number(1, 1), Words.number(0, 1));
  case Instruction::FCmp:
    return compareReals(cast<FCmpInst>(Op));
  case Instruction::FNeg:
    return Operand(0) ^ Words.number(APInt::getSignMask(Bits));
  case Instruction::ExtractValue:
    return member(cast<Instruction>(Op),
                  cast<ExtractValueInst>(Op).getIndices());
  default:
    break;
  }
  if (Instruction::isBinaryOp(Opcode))
    if (const auto Exact = integerResult(Opcode, Operand(0), Operand(1)))
      return *Exact;
  return Instruction::isBinaryOp(Opcode) || Instruction::isCast(Opcode)
             ? unknownResult(Instruction::getOpcodeName(Opcode), Op)
             : giveUp(Op.getType());
}

z3::expr Terms::computeCall(const CallBase &Call) {
  const unsigned Bits = bitsOf(Call.getType());
  const auto Operand = [&](unsigned Index) {
    return of(Call.getArgOperand(Index));
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::expect:
    return Operand(0);
  case Intrinsic::fabs:
    return Call.getType()->isVectorTy()
               ? giveUp(Call.getType())
               : Operand(0) & Words.number(APInt::getSignedMaxValue(Bits));
  // These answer by what the optimizer knows, and not by their operands'
  // values.
  case Intrinsic::objectsize:
  case Intrinsic::is_constant:
    return giveUp(Call.getType());
  default:
    break;
  }
  const z3::expr Unknown =
      unknownResult(Call.getCalledOperand()->getName(), Call);
  // A shift is opaque only where C leaves it undefined.
  for (const unsigned Shift :
       {Instruction::Shl, Instruction::LShr, Instruction::AShr})
    if (hazardOf(Call) == Instruction::getOpcodeName(Shift) &&
        Call.getType()->isIntegerTy())
      return z3::ite(
          z3::ult(Operand(1), Words.number(Bits, Bits)),
          integerResult(Shift, Operand(0), Operand(1)).value_or(Unknown),
          Unknown);
  return Unknown;
}

} // namespace fep
