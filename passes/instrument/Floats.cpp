#include "passes/instrument/Floats.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace fep {

/// Converts a real number to another floating type. Both \p From and the result
/// are integers that hold the number's bits.
static Value *convertBits(IRBuilder<> &B, Value *From, Type *FromReal,
                          Type *ToReal) {
  const unsigned FromWidth = FromReal->getScalarSizeInBits();
  const unsigned ToWidth = ToReal->getScalarSizeInBits();
  const auto Infinity = [](const Type *Real) {
    return APFloat::getInf(Real->getFltSemantics()).bitcastToAPInt();
  };
  Type *To = B.getIntNTy(ToWidth);
  Value *IsNaN =
      B.CreateICmpUGT(B.CreateShl(From, 1), B.getInt(Infinity(FromReal) << 1));
  // Converting a NaN could raise a flag.
  Value *Number = B.CreateSelect(IsNaN, B.getIntN(FromWidth, 0), From);
  Value *Converted = B.CreateBitCast(
      B.CreateFPCast(B.CreateBitCast(Number, FromReal), ToReal), To);

  const int Extra =
      ToReal->getFPMantissaWidth() - FromReal->getFPMantissaWidth();
  Value *Wide = B.CreateZExt(From, B.getInt64Ty());
  Value *Digits = B.CreateTrunc(
      Extra > 0 ? B.CreateShl(Wide, Extra) : B.CreateLShr(Wide, -Extra), To);
  Value *Sign = B.CreateShl(
      B.CreateZExtOrTrunc(B.CreateLShr(From, FromWidth - 1), To), ToWidth - 1);
  Value *NaN =
      B.CreateOr({Sign, B.getInt(Infinity(ToReal)),
                  B.CreateAnd(Digits, APInt::getSignedMaxValue(ToWidth))});
  return B.CreateSelect(IsNaN, NaN, Converted);
}

/// One function serves all the sites of a module, which then compile faster.
static Value *convert(IRBuilder<> &B, Value *Real, Type *To, StringRef Name) {
  Module &M = *B.GetInsertBlock()->getModule();
  Type *FromBits = B.getIntNTy(Real->getType()->getScalarSizeInBits());
  Function *Converter = M.getFunction(Name);
  if (!Converter) {
    Converter = Function::createWithDefaultAttr(
        FunctionType::get(B.getIntNTy(To->getScalarSizeInBits()), FromBits,
                          false),
        GlobalValue::InternalLinkage, 0, Name, &M);
    Converter->addFnAttr(Attribute::NoInline);
    // Otherwise the conversion might come before the test.
    Converter->addFnAttr(Attribute::OptimizeNone);
    IRBuilder<> Body(BasicBlock::Create(M.getContext(), "", Converter));
    Body.CreateRet(
        convertBits(Body, Converter->getArg(0), Real->getType(), To));
  }
  return B.CreateBitCast(
      B.CreateCall(Converter, B.CreateBitCast(Real, FromBits)), To);
}

Value *widen(IRBuilder<> &B, Value *Float) {
  return convert(B, Float, B.getDoubleTy(), "__fep_widen");
}

Value *narrow(IRBuilder<> &B, Value *Double) {
  return convert(B, Double, B.getFloatTy(), "__fep_narrow");
}

static bool namesFlags(StringRef Code) {
  static constexpr StringLiteral Words[] = {
      "stmxcsr", "fxsave",    "xsave",
      "fpsr",    "get.fpenv", "read_volatile_register"};
  return any_of(
      Words, [&](StringRef Word) { return Code.contains_insensitive(Word); });
}

bool readsFloatFlagsInline(const Module &M) {
  for (const Function &F : M) {
    if (F.isIntrinsic() && namesFlags(F.getName()))
      return true;
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isInlineAsm() &&
          namesFlags(cast<InlineAsm>(Call->getCalledOperand())->getAsmString()))
        return true;
  }
  return namesFlags(M.getModuleInlineAsm());
}

} // namespace fep
