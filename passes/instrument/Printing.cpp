#include "passes/instrument/Printing.h"

#include "contract/abi.h"
#include "passes/instrument/Diversion.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fep {
namespace {

struct Printer {
  const char *Name;
  bool TakesStream;
  unsigned Format;
  /// The field of `fep_unit` that tells the runtime whether the function is
  /// libc's.
  std::optional<size_t> Field;
};

constexpr Printer Printers[] = {
    {"printf", false, 0, offsetof(fep_unit, printf)},
    {"fprintf", true, 1, offsetof(fep_unit, fprintf)},
    {"__printf_chk", false, 1, {}},
    {"__fprintf_chk", true, 2, {}}};

/// The types of the arguments that \p Format takes, where a pointer stands for
/// a whole string. Returns nothing if those arguments do not alone decide the
/// text in the C locale, or if the format does more than print.
std::optional<SmallVector<Type *>> typesOf(StringRef Format, IRBuilder<> &B) {
  static const Regex Conversion("^%[-+ "
                                "#0]*(\\*|[0-9]*)(\\.\\*|\\.[0-9]*)?(hh?|ll?|["
                                "jzt])?([diouxXaAeEfFgGcs%])");
  SmallVector<Type *> Types;
  while (!(Format = Format.substr(Format.find('%'))).empty()) {
    SmallVector<StringRef, 5> Parts;
    if (!Conversion.match(Format, &Parts))
      return std::nullopt;
    Format = Format.drop_front(Parts[0].size());
    Types.append(Parts[0].count('*'), B.getInt32Ty());
    const StringRef Precision = Parts[2], Length = Parts[3], Letter = Parts[4];
    if (StringRef("diouxX").contains(Letter))
      Types.push_back(
          B.getIntNTy(Length.empty() || Length[0] == 'h' ? 32 : 64));
    else if (StringRef("aAeEfFgG").contains(Letter) &&
             (Length.empty() || Length == "l"))
      Types.push_back(B.getDoubleTy());
    else if (!Length.empty() || !Precision.empty())
      return std::nullopt;
    else if (Letter != "%")
      Types.push_back(Letter == "c" ? static_cast<Type *>(B.getInt32Ty())
                                    : B.getPtrTy());
  }
  return Types;
}

/// The optimizer may make `puts` or its like of such a call, and those flush at
/// other places. A diversion, which uses the result, would keep it from that.
bool maySimplify(const CallInst &Call, StringRef Format) {
  return Call.use_empty() && !Call.getFunction()->hasOptNone() &&
         (!Format.contains('%') ||
          is_contained({"%%", "%c", "%s", "%s\n"}, Format));
}

bool canDivert(CallInst &Call, const Printer &Kind) {
  StringRef Format;
  if (!Call.getType()->isIntegerTy(32) || Call.isMustTailCall() ||
      Call.arg_size() <= Kind.Format ||
      Call.arg_size() > Kind.Format + FEP_MAX_PRINTED ||
      Call.getAttributes().hasAttrSomewhere(Attribute::ByVal) ||
      (Kind.TakesStream && !Call.getArgOperand(0)->getType()->isPointerTy()) ||
      !getConstantStringInfo(Call.getArgOperand(Kind.Format), Format))
    return false;
  IRBuilder<> B(Call.getContext());
  const SmallVector<Type *> Given(
      map_range(drop_begin(Call.args(), Kind.Format + 1),
                [](const Value *Argument) { return Argument->getType(); }));
  return typesOf(Format, B) == Given && !maySimplify(Call, Format);
}

Value *callRecall(IRBuilder<> &B, Value *Recall, CallInst &Call,
                  const Printer &Kind) {
  SmallVector<Value *> Arguments = {
      Kind.TakesStream
          ? Call.getArgOperand(0)
          : B.CreateLoad(B.getPtrTy(), Call.getModule()->getOrInsertGlobal(
                                           "stdout", B.getPtrTy())),
      Call.getArgOperand(Kind.Format), nullptr};
  uint32_t Strings = 0, Bit = 1;
  for (Value *Each : drop_begin(Call.args(), Kind.Format + 1)) {
    Strings |= Each->getType()->isPointerTy() ? Bit : 0;
    Bit <<= 1;
    Arguments.push_back(Each->getType()->isIntegerTy()
                            ? B.CreateZExt(Each, B.getInt64Ty())
                            : B.CreateBitOrPointerCast(Each, B.getInt64Ty()));
  }
  Arguments[2] = B.getInt32(Strings | Bit);
  return B.CreateCall(
      FunctionType::get(B.getInt32Ty(),
                        {B.getPtrTy(), B.getPtrTy(), B.getInt32Ty()}, true),
      Recall, Arguments);
}

void divert(CallInst *Call, const Printer &Kind, const UnitStub &Stub) {
  const auto [Recall, Diverted, Result] =
      prepareDiversion(*Call, Stub, offsetof(fep_unit, recall));
  IRBuilder<> B(Diverted);
  Value *Recalled = callRecall(B, Recall, *Call, Kind);
  BasicBlock *Asked = Diverted->getParent();
  B.SetInsertPoint(insertRareBranch(
      B.CreateICmpEQ(Recalled, B.getInt32(FEP_NOT_RECALLED)), Diverted));
  Instruction *Printed = B.Insert(Call->clone());
  B.CreateCall(FunctionType::get(B.getVoidTy(), B.getInt32Ty(), false),
               Stub.field(B, offsetof(fep_unit, learn)), Printed);
  if (Result->use_empty()) {
    Result->eraseFromParent();
    return;
  }
  B.SetInsertPoint(Diverted);
  PHINode *Either = B.CreatePHI(B.getInt32Ty(), 2);
  Either->addIncoming(Recalled, Asked);
  Either->addIncoming(Printed, Printed->getParent());
  Result->addIncoming(Either, Diverted->getParent());
}

} // namespace

void divertPrinting(Module &M, UnitStub &Stub) {
  // A program with a library of its own may have no `stdout` to link with.
  const GlobalValue *Output = M.getNamedValue("stdout");
  if ((Output && !Output->isDeclaration()) || any_of(M, [](const Function &F) {
        return F.hasFnAttribute("no-builtins");
      }))
    return;
  for (const Printer &Kind : Printers)
    for (CallInst *Call : outsideCalls(M, Kind.Name))
      if (canDivert(*Call, Kind)) {
        divert(Call, Kind, Stub);
        if (Kind.Field)
          Stub.set(*Kind.Field, Call->getCalledOperand());
      }
}

} // namespace fep
