// One question to Z3. Its effort is bounded by a count of Z3's own steps, so
// the answer is the same on a busy machine.

#ifndef FEP_EQUIVALENCE_QUESTION_H
#define FEP_EQUIVALENCE_QUESTION_H

#include "equivalence/Vocabulary.h"
#include <optional>

namespace fep {

struct SolverAnswer {
  /// Only this is a proof.
  bool IsImpossible = false;
  /// Set if the claim can hold. With neither, the solver ran out of steps.
  std::optional<z3::model> Example = {};
};

inline SolverAnswer solve(const z3::expr &Formula) {
  constexpr unsigned MostSteps = 1'000'000;
  z3::solver Solver(Formula.ctx(), z3::solver::simple());
  Solver.set("rlimit", MostSteps);
  Solver.add(Formula);
  const z3::check_result Found = Solver.check();
  return {Found == z3::unsat,
          Found == z3::sat ? std::optional(Solver.get_model()) : std::nullopt};
}

/// Asks whether \p Claim can hold, wherever the objects lie.
inline SolverAnswer canHold(Vocabulary &Words, const z3::expr &Claim) {
  const z3::expr Simple = Claim.simplify();
  if (Simple.is_false())
    return {true};
  // Most claims can hold, which is far quicker to see with fixed addresses.
  if (SolverAnswer Fixed = solve(Words.inOneLayout(Simple));
      !Fixed.IsImpossible)
    return Fixed;
  // That objects lie apart is costly to state, and few proofs need it.
  if (solve(Simple).IsImpossible)
    return {true};
  return solve(Simple && Words.layout());
}

} // namespace fep

#endif
