// Numbers the rows of all units in one range, and ties them to the program's
// mutants. A mutant has several rows where its file was compiled several times,
// or a system macro copied it.

#ifndef FEP_ENGINE_ROWMAP_H
#define FEP_ENGINE_ROWMAP_H

#include "engine/Historian.h"

namespace fep {

class RowMap {
public:
  RowMap(const Survey &Surveyed, const Assembly &Whole);

  /// A plan for a session in which \p Entries are live.
  SessionPlan plan(fep_mode Mode, llvm::ArrayRef<uint32_t> Entries) const;
  /// The rows of the mutants \p Chosen, as a session lists them.
  std::vector<uint32_t> entriesOf(llvm::ArrayRef<unsigned> Chosen) const;
  unsigned mutantOf(uint32_t Entry) const {
    return Mutants[Entry & FEP_ROW_NUMBER];
  }

  /// The mutant of \p Row, if that is one of \p Entries. A run may write any
  /// number.
  std::optional<unsigned> mutantAmong(llvm::ArrayRef<uint32_t> Entries,
                                      uint32_t Row) const;
  /// The track of a mutant's function.
  uint16_t homeOf(unsigned Mutant) const { return Homes[Mutant]; }

  /// The mutants whose anchor the original reached.
  llvm::BitVector reached(const Baseline &Base) const;
  /// Those and all others in the functions that it entered, where a jump can
  /// pass an anchor by. No other mutant can part from it.
  llvm::BitVector approached(const Baseline &Base) const;
  History history(const Baseline &Base) const { return Histories.of(Base); }

private:
  llvm::BitVector marked(const Baseline &Base, bool CountsEntries) const;

  const Survey &Surveyed;
  Historian Histories;
  std::vector<fep_session_unit> Units;
  /// For each row.
  std::vector<unsigned> Mutants;
  std::vector<uint32_t> Twins;
  /// For each row, the probe at the entry of its function.
  std::vector<unsigned> EntryProbes;
  /// One row of each mutant.
  std::vector<uint32_t> SomeRow;
  std::vector<uint16_t> Homes;
};

} // namespace fep

#endif
