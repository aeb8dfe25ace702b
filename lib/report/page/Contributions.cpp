#include "report/page/Contributions.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Greedy.h"
#include "llvm/ADT/Sequence.h"
#include <map>

namespace fep::page {

using llvm::BitVector;

namespace {

/// The mutants, or the components of one kind.
struct Layer {
  llvm::ArrayRef<BitVector> Rows;
  unsigned Amounts::*CountsAs;
  /// The mutants or components that `openIn` counts at present.
  BitVector Open = {};
};

} // namespace

static std::vector<Layer> layersOf(const Witnesses &Seen) {
  std::vector<Layer> Layers = {{Seen.Kills, &Amounts::Kills}};
  for (const ComponentKind Kind : AllKinds)
    Layers.push_back({Seen.Covered[Kind], Kind == ComponentKind::Statement
                                              ? &Amounts::Statements
                                              : &Amounts::Others});
  llvm::erase_if(Layers, [](const Layer &L) { return L.Rows.empty(); });
  return Layers;
}

static Amounts openIn(llvm::ArrayRef<Layer> Layers, unsigned Place) {
  Amounts Met;
  for (const Layer &L : Layers)
    Met.*L.CountsAs += countCommon(L.Rows[Place], L.Open);
  return Met;
}

BitVector metOnce(llvm::ArrayRef<BitVector> Rows) {
  BitVector Met, Twice, Again;
  for (const BitVector &Row : Rows) {
    Again = Row;
    Twice |= Again &= Met;
    Met |= Row;
  }
  return Met.reset(Twice);
}

static void rank(std::vector<Contribution> &All, std::vector<Layer> Layers,
                 llvm::ArrayRef<unsigned> Places) {
  for (Layer &L : Layers)
    L.Open = BitVector(L.Rows.front().size(), true);
  const std::vector<double> Costs(All.size(), 1);
  Greedy Best(Places, Costs,
              [&](unsigned Place) { return openIn(Layers, Place).total(); });
  unsigned Rank = 0;
  while (const std::optional<unsigned> Place = Best.next()) {
    All[*Place].Rank = ++Rank;
    All[*Place].Added = openIn(Layers, *Place);
    for (Layer &L : Layers)
      L.Open.reset(L.Rows[*Place]);
  }
}

std::vector<Contribution> contributionsOf(const Witnesses &Seen) {
  std::vector<Contribution> All(Seen.Tests.size());
  std::vector<Layer> Layers = layersOf(Seen);
  for (Layer &L : Layers)
    L.Open = metOnce(L.Rows);
  std::map<std::vector<uint64_t>, unsigned> Firsts;
  std::vector<unsigned> Distinct;
  for (const unsigned Place : llvm::seq<unsigned>(All.size())) {
    All[Place].Alone = openIn(Layers, Place);
    std::vector<uint64_t> Digests;
    for (const Layer &L : Layers)
      Digests.push_back(digest(L.Rows[Place]));
    if (const auto [First, IsNew] = Firsts.try_emplace(Digests, Place); IsNew)
      Distinct.push_back(Place);
    else
      All[Place].SameAs = First->second;
  }
  rank(All, std::move(Layers), Distinct);
  return All;
}

} // namespace fep::page
