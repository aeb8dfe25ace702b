// Proves with Z3 that a mutant's function always does what the original does.
//
// Both are cut at the heads of their loops. From any state that they share at a
// cut, they must come to the same next cut, or end, with the same calls, traps,
// memory and live variables. By induction they then agree on every run. This is
// equality and not refinement: arithmetic wraps, and a trap is a result.

#ifndef FEP_EQUIVALENCE_PROVER_H
#define FEP_EQUIVALENCE_PROVER_H

#include "model/Results.h"
#include <memory>

namespace llvm {
class Function;
} // namespace llvm

namespace fep {

struct ProofAttempt {
  /// `None` unless the attempt has succeeded.
  Proof How = Proof::None;
  /// The values of arguments and variables in a state where the two may differ.
  /// No caller need ever give that state.
  std::vector<int64_t> Counterexample = {};
};

class Prover {
public:
  /// All functions are of one module, and have been through `pinHazards` and no
  /// pass. \p Original must outlive this object.
  explicit Prover(const llvm::Function &Original);
  ~Prover();

  ProofAttempt attempt(const llvm::Function &Mutant);

private:
  class Work;
  std::unique_ptr<Work> Own;
};

} // namespace fep

#endif
