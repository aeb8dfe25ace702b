#include "engine/RowMap.h"

#include "passes/Tracks.h"

namespace fep {

RowMap::RowMap(const Survey &Surveyed, const Assembly &Whole)
    : Surveyed(Surveyed), Histories(Surveyed, Whole) {
  constexpr uint32_t None = UINT32_MAX;
  SomeRow.assign(Whole.Subject.Mutants.size(), None);
  for (const Mutant &M : Whole.Subject.Mutants)
    Homes.push_back(trackOf(M.Function));
  for (const auto &[U, Key, Indices] :
       llvm::zip_equal(Surveyed.Units, Surveyed.Keys, Whole.Units)) {
    Units.push_back({Key, Mutants.size()});
    // A function's probes follow that of its entry.
    const std::vector<Witness> &Entries = U.Witnesses[ComponentKind::Function];
    for (const unsigned Anchor : U.RowAnchors) {
      const auto Next =
          std::ranges::upper_bound(Entries, Anchor, {}, &Witness::Probe);
      EntryProbes.push_back(Next == Entries.begin() ? Anchor : Next[-1].Probe);
    }
    for (const unsigned Local : U.RowMutants) {
      const auto Row = static_cast<uint32_t>(Mutants.size());
      Mutants.push_back(Indices.Mutants[Local]);
      Twins.push_back(Row);
      if (Mutants.back() == Assembly::Dropped)
        continue;
      // Exchanging two successors joins two rings.
      if (uint32_t &Other = SomeRow[Mutants.back()]; Other == None)
        Other = Row;
      else
        std::swap(Twins[Row], Twins[Other]);
    }
  }
}

SessionPlan RowMap::plan(fep_mode Mode,
                         llvm::ArrayRef<uint32_t> Entries) const {
  SessionPlan Plan = {.Mode = Mode, .Units = Units, .Entries = Entries};
  if (Mode >= FEP_SPLIT && Twins.size() > SomeRow.size())
    Plan.Twins = Twins;
  return Plan;
}

std::vector<uint32_t> RowMap::entriesOf(llvm::ArrayRef<unsigned> Chosen) const {
  std::vector<uint32_t> Entries;
  for (const unsigned Mutant : Chosen) {
    uint32_t Row = SomeRow[Mutant];
    do {
      Entries.push_back(Row | (Twins[Row] == Row ? 0 : FEP_ROW_TWINNED));
      Row = Twins[Row];
    } while (Row != SomeRow[Mutant]);
  }
  std::ranges::sort(Entries, {},
                    [](uint32_t Entry) { return Entry & FEP_ROW_NUMBER; });
  return Entries;
}

std::optional<unsigned> RowMap::mutantAmong(llvm::ArrayRef<uint32_t> Entries,
                                            uint32_t Row) const {
  if (!std::ranges::binary_search(Entries, Row, {}, [](uint32_t Entry) {
        return Entry & FEP_ROW_NUMBER;
      }))
    return std::nullopt;
  return mutantOf(Row);
}

llvm::BitVector RowMap::reached(const Baseline &Base) const {
  return marked(Base, /*CountsEntries=*/false);
}

llvm::BitVector RowMap::approached(const Baseline &Base) const {
  return marked(Base, /*CountsEntries=*/true);
}

llvm::BitVector RowMap::marked(const Baseline &Base, bool CountsEntries) const {
  llvm::BitVector Reached(SomeRow.size());
  for (const auto &[U, Numbered] : llvm::zip_equal(Surveyed.Units, Units)) {
    const auto Probes = Base.Probes.find(Numbered.key);
    if (Probes == Base.Probes.end())
      continue;
    for (const auto [Local, Anchor] : llvm::enumerate(U.RowAnchors)) {
      const size_t Row = Numbered.first_row + Local;
      if (Mutants[Row] != Assembly::Dropped &&
          (Probes->second[Anchor] ||
           (CountsEntries && Probes->second[EntryProbes[Row]])))
        Reached.set(Mutants[Row]);
    }
  }
  return Reached;
}

} // namespace fep
