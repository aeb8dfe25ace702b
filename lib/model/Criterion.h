// The coverage criteria, by the names that users give them (Rapps and Weyuker;
// Offutt and Tewary, section 1.2).

#ifndef FEP_MODEL_CRITERION_H
#define FEP_MODEL_CRITERION_H

#include "model/Component.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep {

struct Criterion {
  llvm::StringRef Name;
  /// Another name for it, or "".
  llvm::StringRef Alias;
  /// The criterion requires every component of these kinds.
  std::vector<ComponentKind> Kinds;
  /// Whether it also requires some use of each definition that has no use of
  /// those kinds.
  bool WantsSomeUse = false;

  /// Whether it asks for pairs of evaluations, so that no single test meets a
  /// requirement.
  bool IsUniqueCause = false;

  Depth depth() const { return depthOf(Kinds.front()); }
};

/// The criteria whose requirements are components.
llvm::ArrayRef<Criterion> allCriteria();
/// `mcdc-unique`, which is not among those.
const Criterion &uniqueCauseMcdc();
/// Returns the criterion with this name or alias, or null.
const Criterion *criterionNamed(llvm::StringRef Name);
/// The names and aliases of `allCriteria`.
std::vector<std::string> criterionNames();
/// Those, and `mcdc-unique`.
std::vector<std::string> scoredCriterionNames();

} // namespace fep

#endif
