// A *stretch* is all that a function can do from one cut until it comes to the
// next, or ends. It has no loop, so one term can describe it.

#ifndef FEP_EQUIVALENCE_STRETCH_H
#define FEP_EQUIVALENCE_STRETCH_H

#include "equivalence/FunctionOutline.h"
#include "equivalence/Vocabulary.h"

namespace fep {

/// All that the rest of a run depends on.
struct ProofState {
  /// The condition under which control is here.
  z3::expr Guard;
  z3::expr Memory, World;
  /// The kind of the first trap, or 0. The terms go on as if there was none.
  z3::expr Trap;
  /// What the function returns, once it does.
  z3::expr Result;
  std::vector<z3::expr> Variables;
};

/// Beside the indices of cuts, a stretch can lead to a `return`, or to the end
/// of a call that does not return.
inline constexpr unsigned ReturnExit = ~0U, DeadExit = ~1U;

struct Stretch {
  ProofState Start;
  /// By where each leads.
  std::map<unsigned, ProofState> Exits;
};

/// The stretch from each cut of \p Outline. All start in the same unknown
/// state. Returns nothing if the function has something that is not modelled,
/// such as assembly, an atomic or a `volatile`. It must have been through
/// `pinHazards`.
std::optional<std::vector<Stretch>> stretchesOf(Vocabulary &Words,
                                                const FunctionOutline &Outline);

} // namespace fep

#endif
