#include "engine/VariantMap.h"

#include "contract/Tracks.h"

namespace fep {

VariantMap::VariantMap(const Survey &Surveyed, const Assembly &Whole)
    : Surveyed(Surveyed), Histories(Surveyed, Whole) {
  constexpr uint32_t None = UINT32_MAX;
  SomeVariant.assign(Whole.Subject.Mutants.size(), None);
  for (const Mutant &M : Whole.Subject.Mutants)
    Homes.push_back(trackOf(M.Function));
  for (const auto &[U, Key, Indices] :
       llvm::zip_equal(Surveyed.Units, Surveyed.Keys, Whole.Units)) {
    Units.push_back({Key, Mutants.size()});
    // A function's probes are numbered from the probe of its entry on.
    const std::vector<Witness> &Entries = U.Witnesses[ComponentKind::Function];
    for (const unsigned Anchor : U.VariantAnchors) {
      const auto Next =
          std::ranges::upper_bound(Entries, Anchor, {}, &Witness::Probe);
      EntryProbes.push_back(Next == Entries.begin() ? Anchor : Next[-1].Probe);
    }
    for (const unsigned Local : U.VariantMutants) {
      const auto Variant = static_cast<uint32_t>(Mutants.size());
      Mutants.push_back(Indices.Mutants[Local]);
      Siblings.push_back(Variant);
      if (Mutants.back() == Assembly::Dropped)
        continue;
      // Link the variant into its mutant's ring. Exchanging two successors
      // joins two rings.
      if (uint32_t &Other = SomeVariant[Mutants.back()]; Other == None)
        Other = Variant;
      else
        std::swap(Siblings[Variant], Siblings[Other]);
    }
  }
}

SessionPlan VariantMap::plan(fep_mode Mode,
                             llvm::ArrayRef<uint32_t> Entries) const {
  SessionPlan Plan = {.Mode = Mode, .Units = Units, .Entries = Entries};
  if (Mode >= FEP_FORECAST && Siblings.size() > SomeVariant.size())
    Plan.Siblings = Siblings;
  return Plan;
}

std::vector<uint32_t>
VariantMap::entriesOf(llvm::ArrayRef<unsigned> Chosen) const {
  std::vector<uint32_t> Entries;
  for (const unsigned Mutant : Chosen) {
    uint32_t Variant = SomeVariant[Mutant];
    do {
      Entries.push_back(
          Variant |
          (Siblings[Variant] == Variant ? 0 : FEP_VARIANT_HAS_SIBLINGS));
      Variant = Siblings[Variant];
    } while (Variant != SomeVariant[Mutant]);
  }
  std::ranges::sort(Entries, {},
                    [](uint32_t Entry) { return Entry & FEP_VARIANT_NUMBER; });
  return Entries;
}

std::optional<unsigned>
VariantMap::mutantAmong(llvm::ArrayRef<uint32_t> Entries,
                        uint32_t Variant) const {
  if (!std::ranges::binary_search(Entries, Variant, {}, [](uint32_t Entry) {
        return Entry & FEP_VARIANT_NUMBER;
      }))
    return std::nullopt;
  return mutantOf(Variant);
}

llvm::BitVector VariantMap::reached(const ReferenceRun &Reference) const {
  return marked(Reference, /*CountsEntries=*/false);
}

llvm::BitVector VariantMap::approached(const ReferenceRun &Reference) const {
  return marked(Reference, /*CountsEntries=*/true);
}

llvm::BitVector VariantMap::marked(const ReferenceRun &Reference,
                                   bool CountsEntries) const {
  llvm::BitVector Reached(SomeVariant.size());
  for (const auto &[U, Numbered] : llvm::zip_equal(Surveyed.Units, Units)) {
    const auto Probes = Reference.Probes.find(Numbered.key);
    if (Probes == Reference.Probes.end())
      continue;
    for (const auto [Local, Anchor] : llvm::enumerate(U.VariantAnchors)) {
      const size_t Variant = Numbered.first_variant + Local;
      if (Mutants[Variant] != Assembly::Dropped &&
          (Probes->second[Anchor] ||
           (CountsEntries && Probes->second[EntryProbes[Variant]])))
        Reached.set(Mutants[Variant]);
    }
  }
  return Reached;
}

} // namespace fep
