#include "equivalence/Prover.h"

#include "equivalence/Invariants.h"
#include "equivalence/Question.h"
#include "equivalence/Terms.h"

using namespace llvm;

namespace fep {

/// Whether the cuts of \p A and \p B can be paired in their order. Where there
/// is a loop, so must their variables.
static bool canPair(const FunctionOutline &A, const FunctionOutline &B) {
  return A.F.getFunctionType() == B.F.getFunctionType() &&
         A.Cuts.size() == B.Cuts.size() &&
         (A.Cuts.size() == 1 ||
          std::ranges::equal(A.Variables, B.Variables, {},
                             &AllocaInst::getAllocatedType,
                             &AllocaInst::getAllocatedType));
}

class Prover::Work {
public:
  explicit Work(const Function &F)
      : Original(F), Stretches(stretchesOf(Words, Original)) {}

  ProofAttempt attempt(const Function &F) {
    const FunctionOutline Mutant(F);
    if (!Stretches || !canPair(Original, Mutant))
      return {};
    const std::optional<std::vector<Stretch>> Changed =
        stretchesOf(Words, Mutant);
    if (!Changed)
      return {};
    for (const auto &[Cut, Usual, Own] : enumerate(*Stretches, *Changed)) {
      const z3::expr Differs = differs(Usual, Own, Mutant);
      SolverAnswer Found = canHold(Words, Differs);
      if (!Found.IsImpossible && Cut > 0)
        Found = retryWithInvariant(Cut, *Stretches, Differs, std::move(Found));
      if (!Found.IsImpossible)
        return {Proof::None, Found.Example
                                 ? valuesIn(*Found.Example, Cut, Usual.Start)
                                 : std::vector<int64_t>()};
    }
    return {Original.Cuts.size() == 1 ? Proof::Solver : Proof::Induction};
  }

private:
  z3::expr differsAt(unsigned Exit, const ProofState &A, const ProofState &B,
                     const FunctionOutline &Mutant) const {
    z3::expr Any = A.World != B.World || A.Trap != B.Trap ||
                   A.Memory != B.Memory || A.Result != B.Result;
    if (Exit < Original.Cuts.size()) {
      BitVector Live = Original.Live[Exit];
      Live |= Mutant.Live[Exit];
      for (const unsigned Index : Live.set_bits())
        Any = Any || A.Variables[Index] != B.Variables[Index];
    }
    return A.Guard && (!B.Guard || Any);
  }

  /// Each run takes just one exit. So it is enough to follow the original's.
  z3::expr differs(const Stretch &Usual, const Stretch &Own,
                   const FunctionOutline &Mutant) {
    z3::expr Any = Words.context().bool_val(false);
    for (const auto &[Exit, State] : Usual.Exits) {
      const auto Other = Own.Exits.find(Exit);
      Any = Any || (Other == Own.Exits.end()
                        ? State.Guard
                        : differsAt(Exit, State, Other->second, Mutant));
    }
    return Any;
  }

  SolverAnswer retryWithInvariant(size_t Cut, ArrayRef<Stretch> All,
                                  const z3::expr &Differs,
                                  SolverAnswer Without) {
    if (Invariants.empty())
      Invariants = invariantsOf(Words, Original, All);
    return Without.Example &&
                   Without.Example->eval(Invariants[Cut], true).is_true()
               ? std::move(Without)
               : canHold(Words, Invariants[Cut] && Differs);
  }

  std::vector<int64_t> valuesIn(const z3::model &Example, size_t Cut,
                                const ProofState &Start) {
    std::vector<int64_t> Values;
    const auto Add = [&](const z3::expr &Term, const Type *Of) {
      if (uint64_t Bits = 0;
          Of->isIntegerTy() &&
          Of->getIntegerBitWidth() <= Vocabulary::AddressBits &&
          Example.eval(Term).is_numeral_u64(Bits))
        Values.push_back(SignExtend64(Bits, Of->getIntegerBitWidth()));
    };
    Terms Given(Words, Original);
    for (const Argument &Each : Original.F.args())
      Add(Given.of(&Each), Each.getType());
    for (const unsigned Index : Original.Live[Cut].set_bits())
      Add(Start.Variables[Index],
          Original.Variables[Index]->getAllocatedType());
    return Values;
  }

  Vocabulary Words;
  const FunctionOutline Original;
  const std::optional<std::vector<Stretch>> Stretches;
  /// Empty until a proof needs them.
  std::vector<z3::expr> Invariants;
};

// No exception may pass through Clang, which has called the prover.

Prover::Prover(const Function &Original) {
  try {
    Own = std::make_unique<Work>(Original);
  } catch (const z3::exception &) {
    Own = nullptr;
  }
}

Prover::~Prover() = default;

ProofAttempt Prover::attempt(const Function &Mutant) {
  try {
    return Own ? Own->attempt(Mutant) : ProofAttempt();
  } catch (const z3::exception &) {
    return {};
  }
}

} // namespace fep
