// Perturbations alter the state after a statement, for Voas's PIE. They are
// built, run and verified as mutants are, but stand for no fault: no score, FEP
// or suite may count them.

#ifndef FEP_MODEL_PERTURBATION_H
#define FEP_MODEL_PERTURBATION_H

#include "model/Program.h"

namespace fep {

inline constexpr llvm::StringLiteral PerturbationOperator = "perturb";

inline bool isPerturbation(const Mutant &M) {
  return M.Operator == PerturbationOperator;
}

} // namespace fep

#endif
