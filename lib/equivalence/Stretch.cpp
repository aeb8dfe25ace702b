#include "equivalence/Stretch.h"

#include "equivalence/Hazards.h"
#include "equivalence/Terms.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include <fmt/core.h>

using namespace llvm;

namespace fep {
namespace {

enum TrapKind : uint8_t { NoTrap, BadAccess, BadDivision };
constexpr unsigned TrapBits = 2;

z3::expr either(const z3::expr &Condition, const z3::expr &Yes,
                const z3::expr &No) {
  return z3::eq(Yes, No) ? Yes : z3::ite(Condition, Yes, No);
}

/// Adds the way \p From to the ways to \p Place.
template <typename Key>
void join(std::map<Key, ProofState> &Ways, Key Place, const ProofState &From) {
  const auto [Known, IsFirst] = Ways.emplace(Place, From);
  if (IsFirst)
    return;
  ProofState &Into = Known->second;
  for (const auto Field : {&ProofState::Memory, &ProofState::World,
                           &ProofState::Trap, &ProofState::Result})
    Into.*Field = either(From.Guard, From.*Field, Into.*Field);
  for (auto [Old, New] : zip_equal(Into.Variables, From.Variables))
    Old = either(From.Guard, New, Old);
  Into.Guard = Into.Guard || From.Guard;
}

class StretchReader {
public:
  StretchReader(Vocabulary &Words, const FunctionOutline &Outline)
      : Words(Words), Outline(Outline), Values(Words, Outline), Now(start()) {}

  std::optional<Stretch> readFrom(const BasicBlock *Cut) {
    const ProofState Start = Now;
    Arrivals.emplace(Cut, Start);
    // With the jumps to cuts left out, each jump leads forward in this order.
    for (const BasicBlock *Block : ReversePostOrderTraversal(&Outline.F)) {
      const auto Arrival = Arrivals.extract(Block);
      if (Arrival.empty())
        continue;
      Now = Arrival.mapped();
      for (const Instruction &I : *Block)
        if (read(I); Values.hasGivenUp())
          return std::nullopt;
    }
    if (!Arrivals.empty())
      return std::nullopt;
    return Stretch{Start, std::move(Exits)};
  }

private:
  ProofState start() {
    std::vector<z3::expr> Variables;
    for (const auto [Index, Slot] : enumerate(Outline.Variables))
      Variables.push_back(
          Words.unknown(fmt::format("variable{}", Index),
                        Values.bitsOf(Slot->getAllocatedType())));
    return {Words.context().bool_val(true),
            Words.firstMemory(),
            Words.firstWorld(),
            Words.number(NoTrap, TrapBits),
            Words.number(0, Values.bitsOf(Outline.F.getReturnType())),
            std::move(Variables)};
  }

  void read(const Instruction &I) {
    if (I.isAtomic() || I.isVolatile())
      Values.giveUp();
    else if (I.isTerminator())
      readTerminator(I);
    else if (const auto *Call = dyn_cast<CallInst>(&I))
      readCall(*Call);
    else if (const auto *Load = dyn_cast<LoadInst>(&I))
      Values.define(&I, load(Load->getPointerOperand(), I.getType()));
    else if (const auto *Store = dyn_cast<StoreInst>(&I))
      store(Store->getPointerOperand(), Values.of(Store->getValueOperand()));
    else if (const auto *Phi = dyn_cast<PHINode>(&I))
      readPhi(*Phi);
    else if (const auto *Slot = dyn_cast<AllocaInst>(&I); !Slot)
      Values.define(&I, Values.compute(cast<Operator>(I)));
    else if (!Slot->isStaticAlloca())
      Values.giveUp();
  }

  z3::expr load(const Value *Address, Type *Of) {
    if (const std::optional<unsigned> Index = Outline.variableAt(Address))
      return Now.Variables[*Index];
    const unsigned Bits = Values.bitsOf(Of);
    return Terms::resized(
        Words.load(Now.Memory, Values.of(Address), divideCeil(Bits, CHAR_BIT)),
        Bits);
  }

  void store(const Value *Address, const z3::expr &Term) {
    if (const std::optional<unsigned> Index = Outline.variableAt(Address))
      Now.Variables[*Index] = Term;
    else
      Now.Memory = Words.store(
          Now.Memory, Values.of(Address),
          Terms::resized(Term, alignTo(Term.get_sort().bv_size(), CHAR_BIT)));
  }

  void readPhi(const PHINode &Phi) {
    std::optional<z3::expr> Chosen;
    for (const auto [From, Given] :
         zip_equal(Phi.blocks(), Phi.incoming_values()))
      if (const auto Edge = Edges.find({From, Phi.getParent()});
          Edge != Edges.end())
        Chosen = Chosen ? either(Edge->second, Values.of(Given), *Chosen)
                        : Values.of(Given);
    Values.define(&Phi, Chosen ? *Chosen : Values.giveUp(Phi.getType()));
  }

  void trapIf(const z3::expr &Condition, TrapKind Kind) {
    Now.Trap = z3::ite(Now.Trap == Words.number(NoTrap, TrapBits) && Condition,
                       Words.number(Kind, TrapBits), Now.Trap);
  }

  /// Returns false unless \p Call pins a trap.
  bool readPin(const CallInst &Call) {
    const StringRef Kind = hazardOf(Call);
    const auto Operand = [&](unsigned Index) {
      return Values.of(Call.getArgOperand(Index));
    };
    if (Kind == "read" || Kind == "write") {
      trapIf(Words.apply("cannot " + Kind.str(),
                         {Now.World, Operand(0), Operand(1)},
                         Words.context().bool_sort()),
             BadAccess);
      return true;
    }
    if (!Kind.starts_with("divide") ||
        !Call.getArgOperand(0)->getType()->isIntegerTy())
      return false;
    const unsigned Bits = Values.bitsOf(Call.getArgOperand(0)->getType());
    trapIf(Operand(1) == Words.number(0, Bits), BadDivision);
    if (Kind == "divide.signed")
      trapIf(Operand(0) == Words.number(APInt::getSignedMinValue(Bits)) &&
                 Operand(1) == Words.number(APInt::getAllOnes(Bits)),
             BadDivision);
    return true;
  }

  void readFill(const MemIntrinsic &Fill) {
    constexpr uint64_t MostBytes = 32;
    const auto *Copy = dyn_cast<MemTransferInst>(&Fill);
    const z3::expr Target = Values.of(Fill.getRawDest()),
                   Source = Values.of(Fill.getArgOperand(1));
    const auto *Size = dyn_cast<ConstantInt>(Fill.getLength());
    // `memcpy` promises nothing where its buffers overlap.
    if (!Size || Size->isZero() || Size->getZExtValue() > MostBytes || Copy)
      Now.Memory =
          Words.apply(Fill.getCalledFunction()->getName().str(),
                      {Now.Memory, Target, Source, Values.of(Fill.getLength())},
                      Now.Memory.get_sort());
    else
      Now.Memory = Words.store(Now.Memory, Target,
                               z3::expr(Source).repeat(Size->getZExtValue()));
  }

  void readCall(const CallInst &Call) {
    if (Call.isInlineAsm()) {
      Values.giveUp();
      return;
    }
    if (readPin(Call))
      return;
    if (const auto *Fill = dyn_cast<MemIntrinsic>(&Call))
      return readFill(*Fill);
    if (Call.doesNotAccessMemory() && Call.willReturn() &&
        !Call.getType()->isVoidTy())
      return Values.define(&Call, Values.computeCall(Call));

    std::vector<z3::expr> Operands = {Now.World, Now.Memory, Now.Trap};
    for (const Value *Each : Call.args())
      Operands.push_back(Values.of(Each));
    std::string Name = Call.getCalledOperand()->getName().str();
    if (!isa<IntrinsicInst>(Call)) {
      Operands.push_back(Values.of(Call.getCalledOperand()));
      // The attributes say how each argument is passed.
      Name = fmt::format("call {}", Call.getAttributes().getRawPointer());
    }
    Now.World = Words.apply(Terms::withTypes(Name, Call), Operands,
                            Now.World.get_sort());
    Now.Memory = Words.apply("memory after", Now.World, Now.Memory.get_sort());
    const unsigned Bits = Values.bitsOf(Call.getType());
    Values.define(&Call, Words.apply(fmt::format("result of {} bits", Bits),
                                     Now.World, Words.context().bv_sort(Bits)));
  }

  void jump(const BasicBlock *From, const BasicBlock *To,
            const z3::expr &Condition) {
    ProofState Way = Now;
    Way.Guard = Now.Guard && Condition;
    if (const std::optional<unsigned> Cut = Outline.cutAt(To))
      return join(Exits, *Cut, Way);
    join(Arrivals, To, Way);
    if (const auto [Edge, IsNew] = Edges.try_emplace({From, To}, Way.Guard);
        !IsNew)
      Edge->second = Edge->second || Way.Guard;
  }

  void readTerminator(const Instruction &I) {
    const BasicBlock *Here = I.getParent();
    z3::expr Otherwise = Words.context().bool_val(true);
    if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
      if (Branch->isConditional()) {
        Otherwise = Values.truthOf(Branch->getCondition());
        jump(Here, Branch->getSuccessor(1), !Otherwise);
      }
      jump(Here, Branch->getSuccessor(0), Otherwise);
    } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
      for (const auto &Case : Switch->cases()) {
        const z3::expr IsTaken =
            Values.of(Switch->getCondition()) == Values.of(Case.getCaseValue());
        jump(Here, Case.getCaseSuccessor(), IsTaken);
        Otherwise = Otherwise && !IsTaken;
      }
      jump(Here, Switch->getDefaultDest(), Otherwise);
    } else if (isa<ReturnInst>(I)) {
      if (I.getNumOperands() > 0)
        Now.Result = Values.of(I.getOperand(0));
      join(Exits, ReturnExit, Now);
    } else if (isa<UnreachableInst>(I)) {
      join(Exits, DeadExit, Now);
    } else {
      Values.giveUp();
    }
  }

  Vocabulary &Words;
  const FunctionOutline &Outline;
  Terms Values;
  ProofState Now;
  std::map<const BasicBlock *, ProofState> Arrivals;
  std::map<unsigned, ProofState> Exits;
  /// The condition under which control goes from one block to another.
  std::map<std::pair<const BasicBlock *, const BasicBlock *>, z3::expr> Edges;
};

} // namespace

std::optional<std::vector<Stretch>>
stretchesOf(Vocabulary &Words, const FunctionOutline &Outline) {
  std::vector<Stretch> All;
  for (const BasicBlock *Cut : Outline.Cuts) {
    std::optional<Stretch> Next = StretchReader(Words, Outline).readFrom(Cut);
    if (!Next)
      return std::nullopt;
    All.push_back(std::move(*Next));
  }
  return All;
}

} // namespace fep
