#include "model/Component.h"

namespace fep {

llvm::StringRef name(ComponentKind Kind) {
  static constexpr PerKind<llvm::StringRef> Names = {
      {"statement", "function", "block", "branch", "definition", "c-use",
       "p-use", "du-path", "decision", "condition", "evaluation"}};
  return Names[Kind];
}

std::optional<ComponentKind> kindNamed(llvm::StringRef Name) {
  for (const ComponentKind Kind : AllKinds)
    if (name(Kind) == Name)
      return Kind;
  return std::nullopt;
}

Depth depthOf(ComponentKind Kind) {
  if (Kind < ComponentKind::Branch)
    return Depth::Statements;
  if (Kind == ComponentKind::Branch || isOfMcdc(Kind))
    return Depth::Branches;
  return Kind == ComponentKind::DuPath ? Depth::Paths : Depth::Pairs;
}

std::optional<unsigned> Component::needed(ComponentKind Kind) const {
  for (const ComponentRef Other : Needs)
    if (Other.Kind == Kind)
      return Other.Index;
  return std::nullopt;
}

std::optional<ComponentRef> Component::guard() const {
  if (Needs.empty() || (Needs.back().Kind != ComponentKind::Branch &&
                        Needs.back().Kind != ComponentKind::Function))
    return std::nullopt;
  return Needs.back();
}

} // namespace fep
