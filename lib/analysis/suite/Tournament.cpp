#include "analysis/suite/Tournament.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

using llvm::BitVector;

/// \p Rows with their columns reordered, so that the rarest column is the
/// highest bit of the last word.
static std::vector<BitVector> sortKeysOf(llvm::ArrayRef<BitVector> Rows) {
  const std::vector<BitVector> Columns = transpose(Rows, Rows.front().size());
  std::vector<std::pair<unsigned, size_t>> ByCount;
  for (const auto &[Index, Column] : llvm::enumerate(Columns))
    ByCount.emplace_back(Column.count(), Index);
  llvm::sort(ByCount, std::greater());
  return transpose(Columns.size(), Rows.size(), [&](size_t Place) -> auto & {
    return Columns[ByCount[Place].second];
  });
}

/// Sorts \p Tests so that equal rows are neighbours, and so are the rows that
/// have a rare bit. Few subtrees then have that bit.
static void sortByRows(std::vector<unsigned> &Tests,
                       llvm::ArrayRef<BitVector> Rows,
                       llvm::ArrayRef<double> Costs) {
  if (Tests.empty())
    return;
  const std::vector<BitVector> Keys = sortKeysOf(Rows);
  llvm::stable_sort(Tests, [&](unsigned A, unsigned B) {
    const llvm::ArrayRef<uint64_t> Own = Keys[A].getData();
    const auto [Left, Right] =
        std::mismatch(Own.rbegin(), Own.rend(), Keys[B].getData().rbegin());
    return Left == Own.rend() ? Costs[A] < Costs[B] : *Left < *Right;
  });
}

Tournament::Tournament(llvm::ArrayRef<unsigned> Tests,
                       llvm::ArrayRef<BitVector> Rows,
                       llvm::ArrayRef<double> Costs, Gain GainOf)
    : Rows(Rows), GainOf(std::move(GainOf)), Given(Tests), Leaves(Tests),
      Places(Rows.size()), Levels(1, std::vector<Node>(Tests.size())),
      Unions(1) {
  sortByRows(Leaves, Rows, Costs);
  for (const auto [Place, Test] : llvm::enumerate(Leaves))
    Places[Test] = Place;
  for (const auto [Earlier, Test] : llvm::enumerate(Given)) {
    const unsigned Place = Places[Test].value_or(0);
    Node &Leaf = Levels.front()[Place];
    Leaf.Cost = Costs[Test];
    Leaf.Seniority = Given.size() - Earlier;
    Leaf.First = weigh(0, Place);
  }
  while (Levels.back().size() > 1) {
    const size_t Count = llvm::divideCeil(Levels.back().size(), Fanout);
    Levels.emplace_back(Count);
    Unions.emplace_back(Count);
    for (size_t Index = 0; Index < Count; ++Index)
      joinChildren(Levels.size() - 1, Index);
  }
}

const BitVector &Tournament::rowOf(size_t Level, size_t Index) const {
  return Level == 0 ? Rows[Leaves[Index]] : Unions[Level][Index];
}

llvm::ArrayRef<Tournament::Node> Tournament::childrenOf(size_t Level,
                                                        size_t Index) const {
  return llvm::ArrayRef(Levels[Level - 1])
      .drop_front(Index * Fanout)
      .take_front(Fanout);
}

Tournament::Rank Tournament::weigh(size_t Level, size_t Index) const {
  const Node &Own = Levels[Level][Index];
  const double Now = GainOf(rowOf(Level, Index));
  return Now > 0 ? Rank{Now / Own.Cost, Own.Seniority} : Rank();
}

void Tournament::joinChildren(size_t Level, size_t Index) {
  Node Joined = {.Round = Round};
  BitVector &Union = Unions[Level][Index].reset();
  for (const auto [Offset, Child] : llvm::enumerate(childrenOf(Level, Index))) {
    if (Child.Seniority == 0)
      continue;
    Joined.First = std::max(Joined.First, Child.First);
    Joined.Bound = std::max(Joined.Bound, boundOf(Child));
    Joined.Cost = std::min(Joined.Cost, Child.Cost);
    Joined.Seniority = std::max(Joined.Seniority, Child.Seniority);
    Union |= rowOf(Level - 1, Index * Fanout + Offset);
  }
  Levels[Level][Index] = Joined;
}

/// Raises \p Best to the best rank in a subtree. The subtree's bound is then no
/// higher than \p Best.
void Tournament::search(size_t Level, size_t Index, Rank &Best) {
  Node &Own = Levels[Level][Index];
  Own.Bound = std::min(boundOf(Own), weigh(Level, Index));
  Own.Round = Round;
  if (!(Best < Own.Bound))
    return;
  if (Level == 0) {
    Best = Own.Bound;
    return;
  }
  // The likeliest child goes first, so that it can rule out the others.
  const llvm::ArrayRef<Node> Children = childrenOf(Level, Index);
  const Node *Likeliest =
      llvm::max_element(Children, [&](const Node &A, const Node &B) {
        return boundOf(A) < boundOf(B);
      });
  const auto Visit = [&](const Node &Child) {
    if (Best < boundOf(Child))
      search(Level - 1, &Child - Levels[Level - 1].data(), Best);
  };
  Visit(*Likeliest);
  Own.Bound = {};
  for (const Node &Child : Children) {
    Visit(Child);
    Own.Bound = std::max(Own.Bound, boundOf(Child));
  }
}

std::optional<unsigned> Tournament::next() {
  Rank Best;
  if (!Given.empty())
    search(Levels.size() - 1, 0, Best);
  if (Best.Seniority == 0)
    return std::nullopt;
  const unsigned Test = Given[Given.size() - Best.Seniority];
  remove(Test);
  return Test;
}

void Tournament::remove(unsigned Test) {
  const std::optional<unsigned> Place = std::exchange(Places[Test], {});
  if (!Place)
    return;
  size_t Index = *Place;
  Levels.front()[Index] = {};
  for (size_t Level = 1; Level < Levels.size(); ++Level)
    joinChildren(Level, Index /= Fanout);
}

} // namespace fep
