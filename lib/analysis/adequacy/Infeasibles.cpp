#include "analysis/adequacy/Infeasibles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

Infeasibles::Infeasibles(const Results &Run, std::vector<Mark> AllMarks)
    : Marks(std::move(AllMarks)), Marked(Marks.size()),
      Covered(Run.Subject.noComponents()) {
  const Program &Subject = Run.Subject;
  for (const ComponentKind Kind : AllKinds)
    for (const History &Past : Run.Histories)
      Covered[Kind] |= Past.Covered[Kind];
  llvm::StringMap<size_t> ByKey;
  for (const auto &[Index, M] : llvm::enumerate(Marks))
    if (!M.IsAdrift)
      ByKey[M.Id] = Index;

  for (const ComponentRef Which : Subject.components(AllKinds)) {
    std::optional<size_t> Ground;
    if (const auto Found = ByKey.find(Subject[Which].Key); Found != ByKey.end())
      Ground = Found->second;
    // A block has the key of its first statement, so a mark may match twice.
    if (Ground && !Marked[*Ground])
      Marked[*Ground] = Which;
    if ((Ground || Subject[Which].IsUnreachable) && !isEverCovered(Which))
      Grounds[Which] = Ground;
  }
  // Only marks need spreading, since no component needs an unreachable one.
  if (!Marks.empty())
    spread(Subject);
}

/// What a test can cover only through \p Which or one of its like: a pair's
/// definition, or an evaluation's conditions.
static llvm::SmallVector<ComponentRef> servedBy(const Program &Subject,
                                                ComponentRef Which) {
  const std::vector<ComponentRef> &Needs = Subject[Which].Needs;
  if (llvm::is_contained(PairKinds, Which.Kind))
    return {Needs.front()};
  return llvm::to_vector(
      llvm::make_filter_range(Needs, [&](ComponentRef Needed) {
        return Which.Kind == ComponentKind::Evaluation &&
               Needed.Kind == ComponentKind::Condition;
      }));
}

void Infeasibles::spread(const Program &Subject) {
  std::map<ComponentRef, std::vector<ComponentRef>> Dependants;
  for (const ComponentRef Which : Subject.components(AllKinds))
    for (const ComponentRef Needed : Subject[Which].Needs)
      if (!isEverCovered(Needed) && !isEverCovered(Which))
        Dependants[Needed].push_back(Which);
  std::map<ComponentRef, size_t> WaysLeft;
  for (const ComponentRef Which : Subject.components(AllKinds))
    for (const ComponentRef Served : servedBy(Subject, Which))
      ++WaysLeft[Served];

  auto Waiting = llvm::to_vector(llvm::make_first_range(Grounds));
  while (!Waiting.empty()) {
    const ComponentRef Which = Waiting.pop_back_val();
    std::vector<ComponentRef> Lost = std::move(Dependants[Which]);
    for (const ComponentRef Served : servedBy(Subject, Which))
      if (--WaysLeft[Served] == 0)
        Lost.push_back(Served);
    for (const ComponentRef Other : Lost)
      if (Grounds.try_emplace(Other, Grounds[Which]).second)
        Waiting.push_back(Other);
  }
}

const Mark *Infeasibles::markOn(ComponentRef Which) const {
  const auto Found = Grounds.find(Which);
  const auto Ground = Found == Grounds.end() ? std::nullopt : Found->second;
  return Ground ? &Marks[*Ground] : nullptr;
}

std::vector<ComponentRef> Infeasibles::refuted() const {
  std::vector<ComponentRef> Found;
  for (const std::optional<ComponentRef> Which : Marked)
    if (Which && isEverCovered(*Which))
      Found.push_back(*Which);
  return Found;
}

} // namespace fep
