#include "generate/search/Corpus.h"

namespace fep {

uint64_t patienceFor(uint64_t UsualSteps) {
  constexpr uint64_t PatientRuns = 100, StartOfRun = 200;
  return PatientRuns * (StartOfRun + UsualSteps);
}

Corpus::Corpus(llvm::ArrayRef<unsigned> Mutants, Dictionary Known,
               uint64_t Patience, Variation Vary)
    : Known(std::move(Known)), Vary(std::move(Vary)), Patience(Patience) {
  for (const unsigned Mutant : Mutants)
    Aims[Mutant] = {};
}

std::vector<unsigned> Corpus::living() const {
  std::vector<unsigned> Mutants;
  for (const auto &[Mutant, Own] : Aims)
    if (Own.IsAlive)
      Mutants.push_back(Mutant);
  return Mutants;
}

bool Corpus::addFeatures(size_t Index, llvm::ArrayRef<Feature> Shown) {
  bool IsAnyNew = false;
  for (const auto &[Number, Mutant] : Shown) {
    if (!Seen.add(Number))
      continue;
    IsAnyNew = true;
    if (!Mutant)
      continue;
    if (std::vector<size_t> &Near = Aims.at(*Mutant).Near;
        Near.empty() || Near.back() != Index)
      Near.push_back(Index);
  }
  return IsAnyNew;
}

void Corpus::offer(Input Given, llvm::ArrayRef<Feature> Shown, bool IsWanted) {
  if (addFeatures(Entries.size(), Shown) || IsWanted)
    Entries.push_back({std::move(Given)});
}

void Corpus::noteStudy(size_t Index, llvm::ArrayRef<Feature> Shown,
                       std::vector<ComparedPair> Compared) {
  addFeatures(Index, Shown);
  Entries[Index].Compared = std::move(Compared);
}

void Corpus::disregard(llvm::ArrayRef<Feature> Shown) {
  for (const Feature &Each : Shown)
    Seen.add(Each.Number);
}

void Corpus::chargeForRefusal(unsigned Mutant) {
  Aim &Own = Aims.at(Mutant);
  Own.Cost += Patience / 4 + Own.Cost / 16;
}

void Corpus::revive(unsigned Mutant) {
  Aim &Own = Aims.at(Mutant);
  Own.IsAlive = Own.IsSlow = true;
  Own.Cost += Patience + Own.Cost;
}

std::vector<unsigned> Corpus::drawMutants(Dice &Random) const {
  constexpr double LeastChance = 0.01;
  std::vector<unsigned> Mutants;
  for (const auto &[Mutant, Own] : Aims)
    if (Own.IsAlive &&
        Random.chance(LeastChance +
                      static_cast<double>(Patience) /
                          static_cast<double>(Patience + Own.Cost)))
      Mutants.push_back(Mutant);
  return Mutants.empty() ? living() : Mutants;
}

Input Corpus::drawInput(llvm::ArrayRef<unsigned> Mutants, Dice &Random) const {
  // Later entries have come further, and have had fewer turns.
  const auto LateIndex = [&](size_t Count) {
    const size_t First = Random.below(Count);
    return Random.oneIn(2) ? First : std::max(First, Random.below(Count));
  };
  const auto Draw = [&]() -> const Entry & {
    if (!Mutants.empty() && Random.oneIn(2))
      if (const auto &Near = Aims.at(Random.among(Mutants)).Near; !Near.empty())
        return Entries[Near[LateIndex(Near.size())]];
    return Entries[LateIndex(Entries.size())];
  };
  // A small input runs sooner, and a change of it is more likely to matter.
  const Entry &First = Draw(), &Second = Draw();
  const Entry &Parent =
      2 * Second.Own.size() < First.Own.size() ? Second : First;
  return vary(Parent.Own, Random, Parent.Compared);
}

} // namespace fep
