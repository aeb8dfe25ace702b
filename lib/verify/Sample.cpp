#include "verify/Sample.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

namespace fep {

/// Indices into \p Items, shuffled by a digest of each one's \p Name.
template <typename T>
static std::vector<size_t> shuffled(llvm::ArrayRef<T> Items,
                                    std::string T::*Name, uint64_t Seed) {
  std::vector<std::pair<uint64_t, size_t>> Ranked;
  for (const auto &[Index, Item] : llvm::enumerate(Items))
    Ranked.emplace_back(
        llvm::xxh3_64bits(std::to_string(Seed) + " " + Item.*Name), Index);
  llvm::sort(Ranked);
  const auto Indices = llvm::make_second_range(Ranked);
  return {Indices.begin(), Indices.end()};
}

static std::vector<size_t> firstSorted(std::vector<size_t> Order,
                                       size_t Count) {
  Order.resize(std::min(Count, Order.size()));
  llvm::sort(Order);
  return Order;
}

std::vector<size_t> sampleMutants(llvm::ArrayRef<Mutant> Mutants, size_t Count,
                                  uint64_t Seed,
                                  const llvm::BitVector &LeftOut) {
  std::vector<size_t> Order;
  std::vector<size_t> Others;
  llvm::StringSet<> Operators;
  for (const size_t Index : shuffled(Mutants, &Mutant::Id, Seed)) {
    if (Index < LeftOut.size() && LeftOut.test(Index))
      continue;
    const bool IsFirst = Operators.insert(Mutants[Index].Operator).second;
    (IsFirst ? Order : Others).push_back(Index);
  }
  llvm::append_range(Order, Others);
  return firstSorted(std::move(Order), Count);
}

std::vector<size_t> sampleByFate(llvm::ArrayRef<Mutant> Mutants, size_t Count,
                                 uint64_t Seed, const llvm::BitVector &LeftOut,
                                 const llvm::BitVector &Killed) {
  const auto Sample = [&](llvm::BitVector Others, size_t Most) {
    Others |= LeftOut;
    return sampleMutants(Mutants, Most, Seed, Others);
  };
  const llvm::BitVector Alive = llvm::BitVector(Killed).flip();
  std::vector<size_t> Chosen =
      Sample(Alive, Count - Sample(Killed, Count / 2).size());
  llvm::append_range(Chosen, Sample(Killed, Count - Chosen.size()));
  llvm::sort(Chosen);
  return Chosen;
}

llvm::Expected<llvm::BitVector> mutantsKilled(StoreReader &Store) {
  llvm::BitVector Killed(Store.results().Subject.Mutants.size());
  if (llvm::Error Problem =
          Store.forEachRow([&](size_t, llvm::ArrayRef<Verdict> Row) {
            for (const auto &[Index, Cell] : llvm::enumerate(Row))
              if (isKill(Cell))
                Killed.set(Index);
          }))
    return Problem;
  return Killed;
}

llvm::Expected<llvm::BitVector> mutantsNotRun(StoreReader &Store,
                                              llvm::ArrayRef<size_t> Tests) {
  llvm::BitVector HasGap(Store.results().Subject.Mutants.size());
  llvm::BitVector IsReached(HasGap.size());
  for (const size_t TestIndex : Tests) {
    llvm::Expected<llvm::ArrayRef<Verdict>> Row = Store.row(TestIndex);
    if (!Row)
      return Row.takeError();
    for (const auto &[Index, Cell] : llvm::enumerate(*Row))
      if (Cell == Verdict::NotRun)
        HasGap.set(Index);
      else if (isReached(Cell))
        IsReached.set(Index);
  }
  return HasGap.reset(IsReached);
}

std::vector<size_t> sampleTests(const Results &Stored, size_t Count,
                                uint64_t Seed) {
  std::vector<size_t> Order = shuffled<Test>(Stored.Tests, &Test::Name, Seed);
  std::erase_if(Order, [&](size_t Index) { return !Stored.takesPart(Index); });
  return firstSorted(std::move(Order), Count);
}

} // namespace fep
