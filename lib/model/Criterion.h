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

  Depth depth() const { return depthOf(Kinds.front()); }
};

llvm::ArrayRef<Criterion> allCriteria();
/// Returns the criterion with this name or alias, or null.
const Criterion *criterionNamed(llvm::StringRef Name);
/// All names and aliases.
std::vector<std::string> criterionNames();

} // namespace fep

#endif
