// What a person has judged that no test could do.

#ifndef FEP_MODEL_MARK_H
#define FEP_MODEL_MARK_H

#include "model/Whereabouts.h"
#include <string>
#include <vector>

namespace fep {

/// To kill a mutant, and to cover a component.
inline constexpr const char *EquivalentWord = "equivalent";
inline constexpr const char *InfeasibleWord = "infeasible";

struct Mark {
  /// A mutant's id, or a component's key.
  std::string Id;
  std::string Reason;
  /// The lines of comment above it in its file.
  std::vector<std::string> Comments = {};
  std::string Judgement = EquivalentWord;
  Whereabouts Place = {};
  /// Its statement is not in the run, though another may now have its id.
  bool IsAdrift = false;
};

} // namespace fep

#endif
