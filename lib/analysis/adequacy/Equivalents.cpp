#include "analysis/adequacy/Equivalents.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

Equivalents::Equivalents(const Results &Run, std::vector<Mark> AllMarks,
                         const llvm::BitVector &Killed)
    : Marks(std::move(AllMarks)) {
  for (const Twin &T : Run.Compared.Twins)
    if (!Killed[T.Mutant] && !(T.Of && Killed[*T.Of]))
      Twins[T.Mutant] = T;

  llvm::StringMap<std::optional<size_t>> Places;
  for (const Mark &M : Marks)
    Places.try_emplace(M.Id);
  for (const auto &[Index, M] : llvm::enumerate(Run.Subject.Mutants))
    if (const auto Place = Places.find(M.Id); Place != Places.end())
      Place->second = Index;

  for (const auto &[Index, M] : llvm::enumerate(Marks)) {
    const std::optional<size_t> Mutant =
        Marked.emplace_back(M.IsAdrift ? std::nullopt : Places[M.Id]);
    if (!Mutant) {
      Absent.push_back(M.Id);
    } else if (Killed[*Mutant]) {
      Refuted.push_back(M.Id);
    } else {
      Standing[*Mutant] = Index;
      Standing.try_emplace(firstAlike(*Mutant), Index);
    }
  }
}

Proof Equivalents::proofOf(size_t Mutant) const {
  const auto Found = Twins.find(Mutant);
  return Found == Twins.end() || Found->second.Of ? Proof::None
                                                  : Found->second.How;
}

const Mark *Equivalents::markOn(size_t Mutant) const {
  for (const size_t Holder : {Mutant, firstAlike(Mutant)})
    if (const auto Found = Standing.find(Holder); Found != Standing.end())
      return &Marks[Found->second];
  return nullptr;
}

size_t Equivalents::firstAlike(size_t Mutant) const {
  return Twins.lookup(Mutant).Of.value_or(Mutant);
}

std::vector<size_t> Equivalents::duplicatesOf(size_t Mutant) const {
  const size_t First = firstAlike(Mutant);
  std::vector<size_t> Others = {First};
  for (const auto &[Other, Own] : Twins)
    if (Own.Of == First)
      Others.push_back(Other);
  llvm::erase(Others, Mutant);
  llvm::sort(Others);
  return Others;
}

} // namespace fep
