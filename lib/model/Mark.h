// A mark is a person's judgement that no test can kill a mutant, or that no
// test can cover a component.

#ifndef FEP_MODEL_MARK_H
#define FEP_MODEL_MARK_H

#include "model/Whereabouts.h"
#include <string>
#include <vector>

namespace fep {

/// The two judgements: the first is for a mutant, the second for a component.
inline constexpr const char *EquivalentWord = "equivalent";
inline constexpr const char *InfeasibleWord = "infeasible";

struct Mark {
  /// A mutant's id, or a component's key.
  std::string Id;
  std::string Reason;
  /// The comment lines above the mark in its file.
  std::vector<std::string> Comments = {};
  std::string Judgement = EquivalentWord;
  Whereabouts Place = {};
  /// The marked statement is not in this run. Another statement may now have
  /// the same id.
  bool IsAdrift = false;
};

} // namespace fep

#endif
