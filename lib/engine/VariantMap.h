// Numbers the variants of all units in one range, and ties them to the
// program's mutants. A mutant has several variants where its file was compiled
// several times, or a system macro copied it.

#ifndef FEP_ENGINE_VARIANTMAP_H
#define FEP_ENGINE_VARIANTMAP_H

#include "engine/Historian.h"

namespace fep {

class VariantMap {
public:
  VariantMap(const Survey &Surveyed, const Assembly &Whole);

  /// A plan for a session in which \p Entries are live.
  SessionPlan plan(fep_mode Mode, llvm::ArrayRef<uint32_t> Entries) const;
  /// The variants of the mutants \p Chosen, as a session lists them.
  std::vector<uint32_t> entriesOf(llvm::ArrayRef<unsigned> Chosen) const;
  unsigned mutantOf(uint32_t Entry) const {
    return Mutants[Entry & FEP_VARIANT_NUMBER];
  }

  /// The mutant of \p Variant, if that is one of \p Entries. A run may write
  /// any number.
  std::optional<unsigned> mutantAmong(llvm::ArrayRef<uint32_t> Entries,
                                      uint32_t Variant) const;
  /// The track of a mutant's function.
  uint16_t homeOf(unsigned Mutant) const { return Homes[Mutant]; }

  /// The mutants whose anchor the original reached.
  llvm::BitVector reached(const ReferenceRun &Reference) const;
  /// Those and all others in the functions that it entered, where a jump can
  /// pass an anchor by. No other mutant can part from it.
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
  /// For each variant.
  std::vector<unsigned> Mutants;
  std::vector<uint32_t> Twins;
  /// For each variant, the probe at the entry of its function.
  std::vector<unsigned> EntryProbes;
  /// One variant of each mutant.
  std::vector<uint32_t> SomeVariant;
  std::vector<uint16_t> Homes;
};

} // namespace fep

#endif
