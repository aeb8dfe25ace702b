#include "results/MutantColumns.h"

#include "analysis/suite/BitMatrix.h"
#include "llvm/Support/xxhash.h"
#include <unordered_map>

namespace fep {

using llvm::BitVector;

namespace {

class ColumnGatherer {
public:
  ColumnGatherer(const Results &Run, Verdict Least)
      : Least(Least), Digests(Run.Subject.Mutants.size()),
        Tests(Run.Tests.size()) {}

  void digestRow(llvm::ArrayRef<Verdict> Row) {
    constexpr size_t StripHeight = 512;
    Rows.push_back(cellsFrom(Least, Row));
    if (Rows.size() == StripHeight)
      digestStrip();
  }

  /// Call this between the two passes.
  void findKinds() {
    digestStrip();
    std::unordered_map<uint64_t, unsigned> ByDigest;
    for (const auto [Mutant, Digest] : llvm::enumerate(Digests)) {
      const auto [Entry, IsNew] = ByDigest.try_emplace(Digest, Firsts.size());
      if (IsNew)
        Firsts.push_back(Mutant);
      KindOf.push_back(Entry->second);
    }
    Rows.assign(Tests, BitVector(Firsts.size()));
    Cells.resize(Firsts.size());
  }

  void gatherRow(size_t Test, llvm::ArrayRef<Verdict> Row) {
    llvm::transform(Firsts, Cells.begin(),
                    [All = Row.data()](unsigned At) { return All[At]; });
    Rows[Test] = cellsFrom(Least, Cells);
  }

  MutantColumns takeColumns() {
    MutantColumns Kinds, All;
    for (BitVector &Column : transpose(std::exchange(Rows, {}), Firsts.size()))
      Kinds.emplace_back(std::move(Column));
    for (const unsigned Kind : KindOf)
      All.push_back(Kinds[Kind]);
    return All;
  }

private:
  void digestStrip() {
    forEachColumn(
        Rows.size(), Digests.size(),
        [&](size_t Row) -> auto & { return Rows[Row]; },
        [&](size_t Mutant, const BitVector &Column) {
          const std::array Both = {Digests[Mutant], digest(Column)};
          Digests[Mutant] = llvm::xxh3_64bits(
              {reinterpret_cast<const uint8_t *>(Both.data()), sizeof Both});
        });
    Rows.clear();
  }

  Verdict Least;
  std::vector<uint64_t> Digests;
  size_t Tests;
  /// In the first pass, the rows that `Digests` still lack. In the second, each
  /// test's cells for `Firsts`.
  std::vector<BitVector> Rows;
  /// The first mutant with each kind of column, and each mutant's kind.
  std::vector<unsigned> Firsts, KindOf;
  std::vector<Verdict> Cells;
};

} // namespace

llvm::Expected<std::vector<MutantColumns>>
readMutantColumns(StoreReader &Store, llvm::ArrayRef<Verdict> Leasts) {
  std::vector<ColumnGatherer> Gatherers;
  for (const Verdict Least : Leasts)
    Gatherers.emplace_back(Store.results(), Least);
  if (llvm::Error E =
          Store.forEachRow([&](size_t, llvm::ArrayRef<Verdict> Row) {
            for (ColumnGatherer &Each : Gatherers)
              Each.digestRow(Row);
          }))
    return E;
  for (ColumnGatherer &Each : Gatherers)
    Each.findKinds();
  if (llvm::Error E =
          Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            for (ColumnGatherer &Each : Gatherers)
              Each.gatherRow(Test, Row);
          }))
    return E;
  std::vector<MutantColumns> All;
  for (ColumnGatherer &Each : Gatherers)
    All.push_back(Each.takeColumns());
  return All;
}

} // namespace fep
