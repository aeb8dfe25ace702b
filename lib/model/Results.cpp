#include "model/Results.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"
#include <map>

namespace fep {

std::vector<std::string> Results::setAside() const {
  std::vector<std::string> Names;
  for (size_t Index = 0; Index < Tests.size(); ++Index)
    if (!takesPart(Index))
      Names.push_back(Tests[Index].Name);
  return Names;
}

llvm::BitVector Results::wholePrograms() const {
  llvm::BitVector Whole(Tests.size());
  for (size_t Index = 0; Index < Tests.size(); ++Index)
    if (const auto Program = Tests[Index].CaseOf; Program && takesPart(Index))
      Whole.set(*Program);
  return Whole;
}

std::vector<Twin>
moveTwins(llvm::ArrayRef<Twin> Twins,
          llvm::function_ref<std::optional<size_t>(size_t)> PlaceOf) {
  std::map<std::optional<size_t>, std::map<size_t, Proof>> Alike;
  for (const auto &[Mutant, Of, How] : Twins)
    for (const size_t Member : {Mutant, Of.value_or(Mutant)})
      if (const std::optional<size_t> Place = PlaceOf(Member))
        Alike[Of][*Place] = How;
  std::vector<Twin> Moved;
  for (const auto &[Of, Members] : Alike)
    for (const auto [Member, How] : llvm::drop_begin(Members, Of ? 1 : 0))
      Moved.push_back(
          {Member, Of ? std::optional(Members.begin()->first) : std::nullopt,
           How});
  std::ranges::sort(Moved, {}, &Twin::Mutant);
  return Moved;
}

void addProofs(std::vector<Twin> &Twins,
               const std::map<size_t, Proof> &Proofs) {
  std::map<size_t, Proof> Proved = Proofs;
  for (const Twin &Each : Twins)
    if (Each.Of && Proofs.contains(Each.Mutant))
      Proved.emplace(*Each.Of, Proofs.at(Each.Mutant));
  for (const Twin &Each : Twins)
    if (Each.Of && Proved.contains(*Each.Of))
      Proved.emplace(Each.Mutant, Proved[*Each.Of]);
  llvm::erase_if(
      Twins, [&](const Twin &Each) { return Proved.contains(Each.Mutant); });
  for (const auto [Mutant, How] : Proved)
    Twins.push_back({Mutant, std::nullopt, How});
  std::ranges::sort(Twins, {}, &Twin::Mutant);
}

const Suggestion *Results::suggestionFor(size_t Index) const {
  const std::string &Id = Subject.Mutants[Index].Id;
  const auto Found =
      std::ranges::lower_bound(Suggestions, Id, {}, &Suggestion::MutantId);
  return Found != Suggestions.end() && Found->MutantId == Id ? &*Found
                                                             : nullptr;
}

uint64_t contentDigest(const Test &T) {
  if (!T.isFromPool())
    return llvm::xxh3_64bits(T.Name);
  // No argument or path holds a zero byte.
  std::string Content = T.Input.value_or("") + '\0';
  for (const std::string &Argument : T.Arguments)
    Content += Argument + '\0';
  return llvm::xxh3_64bits(Content);
}

} // namespace fep
