#include "analysis/suite/Account.h"

#include "analysis/suite/BitMatrix.h"
#include <map>
#include <random>

namespace fep {

using llvm::BitVector;

std::vector<Need> needsOf(const BitVector &Suite, const Demands &Asked) {
  std::vector<Need> Needs(Suite.size());
  std::vector<unsigned> Fewest(Suite.size(), UINT32_MAX);
  for (const auto [Index, R] :
       llvm::zip_equal(Asked.Items, Asked.Requirements)) {
    if (countCommon(R.Tests, Suite) > R.Hits)
      continue;
    BitVector Chosen = R.Tests;
    const unsigned Size = Chosen.count();
    for (const unsigned Test : (Chosen &= Suite).set_bits()) {
      Needs[Test].Count += R.Copies;
      if (Size < Fewest[Test]) {
        Fewest[Test] = Size;
        Needs[Test].Item = Index;
      }
    }
  }
  return Needs;
}

/// The most killers that a hard mutant has, which is the lower quartile of
/// \p Killers. A mutant that most tests kill would be killed by any suite. If
/// all are like that, as in a pool of a few tests, the hardest still count.
static unsigned mostKillersOfHard(llvm::ArrayRef<unsigned> Killers) {
  std::vector<unsigned> Sorted = Killers;
  llvm::sort(Sorted);
  constexpr size_t Quarter = 4;
  return Sorted.empty() ? 0 : Sorted[Sorted.size() / Quarter];
}

Score heldOutKills(const Goals &From, const Goal &Mutants,
                   const BitVector &Pool, unsigned Folds, uint64_t Seed,
                   const Chooser &Choose) {
  std::vector<std::vector<unsigned>> Alike;
  std::vector<unsigned> Killers;
  std::map<uint64_t, size_t> Numbers;
  for (const unsigned Index : Mutants.Items) {
    BitVector Tests = From.Items[Index].Tests;
    if ((Tests &= Pool).none())
      continue;
    const auto [Entry, IsNew] =
        Numbers.try_emplace(digest(Tests), Alike.size());
    if (IsNew) {
      Alike.emplace_back();
      Killers.push_back(Tests.count());
    }
    Alike[Entry->second].push_back(Index);
  }
  const unsigned Most = mostKillersOfHard(Killers);
  std::vector<size_t> Order(Alike.size());
  std::iota(Order.begin(), Order.end(), 0);
  llvm::shuffle(Order.begin(), Order.end(), std::mt19937_64(Seed));

  Score Killed;
  for (size_t Fold = 0; Fold < std::min<size_t>(Folds, Order.size()); ++Fold) {
    BitVector Hidden(From.Items.size());
    for (size_t Place = Fold; Place < Order.size(); Place += Folds)
      for (const unsigned Index : Alike[Order[Place]])
        Hidden.set(Index);
    const BitVector Suite = Choose(Hidden);
    for (size_t Place = Fold; Place < Order.size(); Place += Folds)
      if (const size_t Kind = Order[Place]; Killers[Kind] <= Most) {
        ++Killed.Total;
        Killed.Covered += From.Items[Alike[Kind][0]].Tests.anyCommon(Suite);
      }
  }
  return Killed;
}

} // namespace fep
