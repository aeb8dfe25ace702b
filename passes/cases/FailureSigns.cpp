#include "passes/cases/FailureSigns.h"

#include "passes/cases/Hooks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fep {
namespace {

enum Sign : uint8_t {
  ZeroStatus,
  OtherStatus,
  GapChanged,
  /// All units give this sign to what they know as a failure by its name.
  NamedFailure,
  FirstOfMain,
  SignCount = 32,
};

/// A name such as `malloc_failures` or `should_fail` is a mock's, and a mutant
/// may change that variable in a test that passes.
bool isNamedAsTally(StringRef Name) {
  static const Regex Pattern(
      "^(_|g|s|n|nr|nb|num|number|of|total|current|has|any|acutest|"
      "(test|check|assert|assertion|case)s?)*fail(s|ed|ures?)?"
      "(_|count|cnt|total|(test|check|assert|assertion|case)s?)*$",
      Regex::IgnoreCase);
  return Name == "minunit_status" ||
         (Name.contains_insensitive("fail") && Pattern.match(Name));
}

const Value *withoutCasts(const Value *V) {
  while (const auto *Cast = dyn_cast<CastInst>(V))
    V = Cast->getOperand(0);
  return V;
}

/// \p V, if it reads a number from a global variable or from a field of one.
const LoadInst *asGlobalRead(const Value *V) {
  const auto *Load = dyn_cast<LoadInst>(withoutCasts(V));
  return Load && Load->getType()->isIntegerTy() &&
                 isa<Constant>(Load->getPointerOperand())
             ? Load
             : nullptr;
}

bool reads(const Value *V, const Value *Address) {
  const LoadInst *Load = asGlobalRead(V);
  return Load && Load->getPointerOperand() == Address;
}

/// The `x` of `tally += x`, `tally |= x`, `tally &= x` or `tally = x`. Null if
/// the new value depends on the old one in another way.
Value *amountOf(StoreInst &Store) {
  const Value *Tally = Store.getPointerOperand();
  Value *New = Store.getValueOperand();
  if (const auto *Update = dyn_cast<BinaryOperator>(withoutCasts(New)))
    for (const unsigned Side : {0, 1})
      if (reads(Update->getOperand(Side), Tally) &&
          Update->getType()->isIntegerTy())
        return Update->getOperand(1 - Side);
  Slice Inputs(*Store.getFunction());
  Inputs.add(New);
  return Inputs.contains(Tally) ? nullptr : New;
}

/// Yields whether \p Store counts a failure. A tally that an earlier test has
/// set need not change, so the amount is what tells. One that does not start at
/// zero is a flag such as `all_ok`.
Value *countsFailure(IRBuilder<> &B, StoreInst &Store) {
  Value *Amount = amountOf(Store), *New = Store.getValueOperand();
  if (!Amount)
    return B.CreateICmpNE(
        B.CreateLoad(New->getType(), Store.getPointerOperand()), New);
  const auto *Tally = dyn_cast<GlobalVariable>(Store.getPointerOperand());
  const bool StartsSet = Tally && Tally->hasInitializer() &&
                         isa<ConstantInt>(Tally->getInitializer()) &&
                         !cast<ConstantInt>(Tally->getInitializer())->isZero();
  return StartsSet ? B.CreateIsNull(Amount) : B.CreateIsNotNull(Amount);
}

/// Adds what decides whether and how \p F ends the process.
void addExits(const Function &F, Slice &Outcome) {
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->doesNotReturn()) {
      Outcome.addConditionsOf(I);
      for (const Value *Argument : Call->args())
        Outcome.add(Argument);
    }
}

} // namespace

FailureSigns::FailureSigns(Module &M, ArrayRef<Function *> Code) : M(M) {
  for (const GlobalVariable &Each : M.globals())
    if (Each.getValueType()->isIntegerTy() && isNamedAsTally(Each.getName()))
      Tallies[&Each] = NamedFailure;
  if (Function *Main = M.getFunction("main"); is_contained(Code, Main))
    findTalliesOf(*Main);
  for (Function *F : Code)
    for (Instruction &I : instructions(F))
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && Tallies.contains(Store->getPointerOperand()) &&
          Store->getValueOperand()->getType()->isIntegerTy())
        TallyStores.push_back(Store);
  for (CallInst *Call : callsOf(M, {"CU_assertImplementation"}))
    if (!Call->arg_empty() && Call->getArgOperand(0)->getType()->isIntegerTy())
      Assertions.push_back(Call);
}

void FailureSigns::findTalliesOf(const Function &Main) {
  Slice ExitCode(Main);
  ExitCode.addResults();
  addExits(Main, ExitCode);
  for (const Value *V : ExitCode.values()) {
    if (const LoadInst *Load = asGlobalRead(V))
      Tallies.try_emplace(Load->getPointerOperand(),
                          FirstOfMain +
                              Tallies.size() % (SignCount - FirstOfMain));
    const auto *Pair = dyn_cast<Instruction>(V);
    if (!Pair ||
        (!isa<ICmpInst>(Pair) && Pair->getOpcode() != Instruction::Sub))
      continue;
    if (const std::array Loads = {asGlobalRead(Pair->getOperand(0)),
                                  asGlobalRead(Pair->getOperand(1))};
        Loads[0] && Loads[1])
      Compared = Loads;
  }
}

SmallVector<const Function *> FailureSigns::functionsWithSigns() const {
  SmallVector<const Function *> Found;
  for (const Instruction *Each : TallyStores)
    Found.push_back(Each->getFunction());
  for (const Instruction *Each : Assertions)
    Found.push_back(Each->getFunction());
  return Found;
}

bool FailureSigns::returnsTally(const Function &F) const {
  Slice Result(F);
  Result.addResults();
  return any_of(Tallies,
                [&](const auto &Each) { return Result.contains(Each.first); });
}

Slice &FailureSigns::outcomeOf(const Function &F) {
  const auto [Entry, IsNew] = Outcomes.try_emplace(&F, F);
  Slice &Outcome = Entry->second;
  if (!IsNew)
    return Outcome;
  Outcome.addResults();
  addExits(F, Outcome);
  for (const StoreInst *Store : TallyStores)
    if (Store->getFunction() == &F) {
      Outcome.add(Store->getValueOperand());
      Outcome.addConditionsOf(*Store);
    }
  return Outcome;
}

bool FailureSigns::decidesOutcome(const CallBase &Call) {
  return outcomeOf(*Call.getFunction()).contains(&Call);
}

/// The signs that the innermost running test has shown. A program's units share
/// the variable.
GlobalVariable *FailureSigns::shown() {
  constexpr StringLiteral Name = "__fep_failure_signs";
  GlobalVariable *Shown = M.getNamedGlobal(Name);
  if (!Shown) {
    Shown = addWord(M, Name);
    Shown->setLinkage(GlobalValue::WeakAnyLinkage);
    Shown->setVisibility(GlobalValue::HiddenVisibility);
  }
  return Shown;
}

/// Threads may run checks at once. They need no order, only to be no race that
/// a sanitizer would report.
static Value *loadSigns(IRBuilder<> &B, Value *Address) {
  LoadInst *Load = B.CreateAlignedLoad(B.getInt32Ty(), Address, Align(4));
  Load->setAtomic(AtomicOrdering::Monotonic);
  return Load;
}

static void storeSigns(IRBuilder<> &B, Value *Signs, Value *Address) {
  B.CreateAlignedStore(Signs, Address, Align(4))
      ->setAtomic(AtomicOrdering::Monotonic);
}

static Value *signIf(IRBuilder<> &B, Value *Condition, unsigned Sign) {
  return B.CreateShl(B.CreateZExt(Condition, B.getInt32Ty()), Sign);
}

void FailureSigns::show(IRBuilder<> &B, Value *Condition, unsigned Sign) {
  Value *Before = loadSigns(B, shown());
  storeSigns(B, B.CreateOr(Before, signIf(B, Condition, Sign)), shown());
}

void FailureSigns::showSigns() {
  for (StoreInst *Store : TallyStores) {
    IRBuilder<> B(Store);
    show(B, countsFailure(B, *Store),
         Tallies.lookup(Store->getPointerOperand()));
  }
  for (CallInst *Assertion : Assertions) {
    IRBuilder<> B(Assertion);
    show(B, B.CreateIsNull(Assertion->getArgOperand(0)), NamedFailure);
  }
}

Value *FailureSigns::readGap(IRBuilder<> &B) const {
  if (!Compared[0])
    return B.getInt32(0);
  const auto Read = [&](const LoadInst *Load) {
    Instruction *Again = Load->clone();
    // Its place in the source is in `main`.
    Again->setDebugLoc({});
    return B.CreateZExtOrTrunc(B.Insert(Again), B.getInt32Ty());
  };
  Value *First = Read(Compared[0]);
  return B.CreateSub(First, Read(Compared[1]));
}

FailureSigns::Watch FailureSigns::startWatch(IRBuilder<> &B) {
  const Watch Start = {loadSigns(B, shown()), readGap(B)};
  storeSigns(B, B.getInt32(0), shown());
  return Start;
}

Value *FailureSigns::endWatch(IRBuilder<> &B, const Watch &Start,
                              Value *Status) {
  Value *Signs = loadSigns(B, shown());
  storeSigns(B, B.CreateOr(Signs, Start.OuterSigns), shown());
  Signs = B.CreateOr(
      Signs, signIf(B, B.CreateICmpNE(readGap(B), Start.Gap), GapChanged));
  if (!Status)
    return Signs;
  return B.CreateOr(Signs, B.CreateSelect(B.CreateIsNull(Status),
                                          B.getInt32(1 << ZeroStatus),
                                          B.getInt32(1 << OtherStatus)));
}

} // namespace fep
