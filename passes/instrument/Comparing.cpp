#include "passes/instrument/Comparing.h"

#include "contract/abi.h"
#include "passes/instrument/Diversion.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace fep {
namespace {

struct Comparer {
  const char *Name;
  bool HasLimit, StopsAtZero;
};

constexpr Comparer Comparers[] = {
    {"strcmp", false, true}, {"strncmp", true, true}, {"memcmp", true, false}};

/// A conversion with no user is what a folded marker leaves.
bool asksOnlyForZero(const User *Use) {
  const auto *Test = dyn_cast<ICmpInst>(Use);
  return Test
             ? Test->isEquality() && PatternMatch::match(Test->getOperand(1),
                                                         PatternMatch::m_Zero())
             : isa<CastInst>(Use) && Use->use_empty();
}

/// Nothing is optimized yet, so a value often passes through a variable.
bool isReadOnlyForZero(const Value *Variable) {
  return isa<AllocaInst>(Variable) &&
         all_of(Variable->users(), [&](const User *Use) {
           if (const auto *Store = dyn_cast<StoreInst>(Use))
             return Store->getValueOperand() != Variable;
           if (isa<LoadInst>(Use))
             return Use->getType()->isIntegerTy(32) &&
                    all_of(Use->users(), asksOnlyForZero);
           return isa<LifetimeIntrinsic>(Use);
         });
}

bool isTestOfEquality(const CallInst &Call, const Comparer &Kind) {
  IRBuilder<> B(Call.getContext());
  SmallVector<Type *> Expected = {B.getPtrTy(), B.getPtrTy()};
  if (Kind.HasLimit)
    Expected.push_back(B.getInt64Ty());
  const auto TypeOf = [](const Value *Argument) { return Argument->getType(); };
  return Call.getType()->isIntegerTy(32) && !Call.isNoBuiltin() &&
         equal(map_range(Call.args(), TypeOf), Expected) &&
         all_of(Call.users(), [](const User *Use) {
           const auto *Store = dyn_cast<StoreInst>(Use);
           return Store ? isReadOnlyForZero(Store->getPointerOperand())
                        : asksOnlyForZero(Use);
         });
}

void divertComparison(CallInst *Call, const Comparer &Kind,
                      const UnitStub &Stub) {
  const auto [Compare, Diverted, Result] =
      prepareDiversion(*Call, Stub, offsetof(fep_unit, compare));
  IRBuilder<> B(Diverted);
  Type *Pointer = B.getPtrTy();
  auto *Hook = FunctionType::get(
      B.getInt32Ty(),
      {Pointer, Pointer, B.getInt64Ty(), B.getInt32Ty(), Pointer}, false);
  Value *Limit = Kind.HasLimit ? Call->getArgOperand(2) : B.getInt64(-1);
  Result->addIncoming(
      B.CreateCall(Hook, Compare,
                   {Call->getArgOperand(0), Call->getArgOperand(1), Limit,
                    B.getInt32(Kind.StopsAtZero), Call->getCalledOperand()}),
      Diverted->getParent());
}

} // namespace

void divertComparing(Module &M, const UnitStub &Stub) {
  for (const Comparer &Kind : Comparers)
    for (CallInst *Call : outsideCalls(M, Kind.Name))
      if (isTestOfEquality(*Call, Kind))
        divertComparison(Call, Kind, Stub);
}

} // namespace fep
