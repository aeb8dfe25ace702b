#include "equivalence/Invariants.h"

#include "equivalence/Question.h"
#include "equivalence/Terms.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace fep {
namespace {

/// A comparison of a variable with another one, or with a constant.
struct Fact {
  CmpInst::Predicate Test;
  unsigned Variable;
  std::optional<unsigned> Other;
  const Constant *Bound = nullptr;

  bool operator==(const Fact &) const = default;
};

class FactFinder {
public:
  FactFinder(Vocabulary &Words, const FunctionOutline &Outline,
             ArrayRef<Stretch> Stretches)
      : Words(Words), Outline(Outline), Stretches(Stretches),
        Constants(Words, Outline), Facts(Outline.Cuts.size()) {}

  std::vector<z3::expr> run() {
    for (const Instruction &I : instructions(Outline.F))
      guessFrom(I);
    for (bool HasDropped = true; std::exchange(HasDropped, false);)
      for (const auto &[Cut, Own] : enumerate(Stretches))
        for (const auto &[Target, Arrival] : Own.Exits)
          while (Target < Facts.size() && dropBroken(Cut, Target, Arrival))
            HasDropped = true;
    std::vector<z3::expr> Found;
    for (const auto &[Cut, Own] : enumerate(Stretches))
      Found.push_back(allHold(Cut, Own.Start));
    return Found;
  }

private:
  std::optional<unsigned> variableRead(const Value *V) const {
    const auto *Load = dyn_cast<LoadInst>(V);
    return Load ? Outline.variableAt(Load->getPointerOperand()) : std::nullopt;
  }

  void guess(std::optional<unsigned> Variable, const Value *Against,
             ArrayRef<CmpInst::Predicate> Tests) {
    constexpr size_t MostFacts = 60;
    const std::optional<unsigned> Other = variableRead(Against);
    if (!Variable || !(Other || isa<ConstantInt, ConstantPointerNull>(Against)))
      return;
    for (size_t Cut = 1; Cut < Facts.size(); ++Cut)
      for (const CmpInst::Predicate Test : Tests)
        if (const Fact Next = {Test, *Variable, Other,
                               dyn_cast<Constant>(Against)};
            Outline.Live[Cut][*Variable] && Facts[Cut].size() < MostFacts &&
            !is_contained(Facts[Cut], Next))
          Facts[Cut].push_back(Next);
  }

  void guessFrom(const Instruction &I) {
    static constexpr std::array Signed = {CmpInst::ICMP_SLE, CmpInst::ICMP_SGE,
                                          CmpInst::ICMP_SLT, CmpInst::ICMP_SGT,
                                          CmpInst::ICMP_NE};
    static constexpr std::array Unsigned = {
        CmpInst::ICMP_ULE, CmpInst::ICMP_UGE, CmpInst::ICMP_ULT,
        CmpInst::ICMP_UGT, CmpInst::ICMP_NE};
    if (const auto *Test = dyn_cast<ICmpInst>(&I))
      for (const unsigned Side : {0, 1})
        guess(variableRead(I.getOperand(Side)), I.getOperand(1 - Side),
              Test->isUnsigned() ? Unsigned : Signed);
    else if (const auto *Store = dyn_cast<StoreInst>(&I))
      guess(Outline.variableAt(Store->getPointerOperand()),
            Store->getValueOperand(), ArrayRef(Signed).take_front(2));
  }

  z3::expr holds(const Fact &Own, const ProofState &At) {
    return compareTerms(Own.Test, At.Variables[Own.Variable],
                        Own.Other ? At.Variables[*Own.Other]
                                  : Constants.of(Own.Bound));
  }

  z3::expr allHold(size_t Cut, const ProofState &At) {
    z3::expr All = Words.context().bool_val(true);
    for (const Fact &Each : Facts[Cut])
      All = All && holds(Each, At);
    return All;
  }

  /// Drops facts of \p Target that may be false when the stretch from \p Cut
  /// comes there. Returns whether it has dropped any.
  bool dropBroken(size_t Cut, size_t Target, const ProofState &Arrival) {
    const SolverAnswer Found =
        canHold(Words, allHold(Cut, Stretches[Cut].Start) && Arrival.Guard &&
                           !allHold(Target, Arrival));
    if (Found.IsImpossible || Facts[Target].empty())
      return false;
    if (!Found.Example ||
        std::erase_if(Facts[Target], [&](const Fact &Each) {
          return !Found.Example->eval(holds(Each, Arrival), true).is_true();
        }) == 0)
      Facts[Target].clear();
    return true;
  }

  Vocabulary &Words;
  const FunctionOutline &Outline;
  ArrayRef<Stretch> Stretches;
  Terms Constants;
  /// For each cut. The entry has none.
  std::vector<std::vector<Fact>> Facts;
};

} // namespace

std::vector<z3::expr> invariantsOf(Vocabulary &Words,
                                   const FunctionOutline &Outline,
                                   ArrayRef<Stretch> Stretches) {
  return FactFinder(Words, Outline, Stretches).run();
}

} // namespace fep
