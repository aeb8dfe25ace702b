// Numbers the variants of all units in one range, and ties them to the
// program's mutants. A mutant has several variants if its file was compiled
// several times, or if a system macro copied its code.

#ifndef FEP_ENGINE_VARIANTMAP_H
#define FEP_ENGINE_VARIANTMAP_H

#include "engine/Historian.h"

namespace fep {

class VariantMap {
public:
  VariantMap(const Survey &Surveyed, const Assembly &Whole);

  /// A plan for a session in which \p Entries are live.
  SessionPlan plan(fep_mode Mode, llvm::ArrayRef<uint32_t> Entries) const;
  /// The entries that switch on the mutants \p Chosen: all their variants, with
  /// flags, sorted by number.
  std::vector<uint32_t> entriesOf(llvm::ArrayRef<unsigned> Chosen) const;
  unsigned mutantOf(uint32_t Entry) const {
    return Mutants[Entry & FEP_VARIANT_NUMBER];
  }

  /// The mutant of \p Variant, or nothing if the variant is not among
  /// \p Entries. Use this for a number that a run wrote, since a mutant may
  /// write anything.
  std::optional<unsigned> mutantAmong(llvm::ArrayRef<uint32_t> Entries,
                                      uint32_t Variant) const;
  /// A mutant's *home*: the track of the function that holds it.
  uint16_t homeOf(unsigned Mutant) const { return Homes[Mutant]; }

  /// A bit for each mutant, set if the original reached the mutant's *anchor*,
  /// the point whose probe stands for the changed code.
  llvm::BitVector reached(const ReferenceRun &Reference) const;
  /// A bit for each mutant that could part from the original on this test.
  /// These are all the mutants of the functions that the original entered,
  /// since a jump can pass an anchor by and still come to the changed code.
  llvm::BitVector approached(const ReferenceRun &Reference) const;
  History history(const ReferenceRun &Reference) const {
    return Histories.of(Reference);
  }

private:
  llvm::BitVector marked(const ReferenceRun &Reference,
                         bool CountsEntries) const;

  const Survey &Surveyed;
  Historian Histories;
  std::vector<fep_session_unit> Units;
  /// For each variant, its mutant. `Siblings` has the next variant of the same
  /// mutant, so that each mutant's variants form a ring.
  std::vector<unsigned> Mutants;
  std::vector<uint32_t> Siblings;
  /// For each variant, the probe at the entry of its function.
  std::vector<unsigned> EntryProbes;
  /// One variant of each mutant.
  std::vector<uint32_t> SomeVariant;
  std::vector<uint16_t> Homes;
};

} // namespace fep

#endif
