// The cells of the run in hand that earlier runs have already decided.

#ifndef FEP_REUSE_KNOWNCELLS_H
#define FEP_REUSE_KNOWNCELLS_H

#include "engine/Block.h"
#include "reuse/Changes.h"
#include "store/Store.h"

namespace fep {

class KnownCells {
public:
  /// Only the tests that \p Share has a part of are looked for.
  KnownCells(const JudgeContext &On, Shard Share, CurrentInputs &Now);

  /// Takes what is still good of \p Earlier, and not yet known. What cannot be
  /// read is run again.
  void drawOn(StoreReader &Earlier);
  bool hasDrawn() const { return HasDrawn; }
  bool lacksAny() const { return Lacking.any(); }

  /// See `KnownRow`.
  std::vector<Verdict> row(size_t Test) const;
  /// Counts the cells of a test's final \p Row, and adds to \p Left the trail
  /// of those that were known.
  void settle(size_t Test, llvm::ArrayRef<Verdict> Row,
              MutantDependencies &Left);
  Reuse taken() const;

  /// Takes out of \p Survivors those of the functions whose search would go as
  /// it did, and returns their twins.
  std::vector<Twin> takeCompared(std::vector<size_t> &Survivors) const;

private:
  /// A verdict, or past those the reason why there is none.
  using Code = uint8_t;
  class Source;

  /// A matrix is too large to hold as it is, so both are compressed.
  struct Kept {
    std::string Codes, Left;
  };

  std::vector<Code> codesOf(size_t Test) const;

  const JudgeContext On;
  CurrentInputs &Now;
  std::vector<uint16_t> Homes;
  std::vector<Kept> Rows;
  llvm::BitVector Lacking;
  bool HasDrawn = false;
  Reuse Taken;
  /// By test, the names of the changes that bear on it.
  std::vector<std::set<std::string>> Causes;
  /// The mutants that were compared as they would be now, and their twins.
  llvm::BitVector Compared;
  std::vector<Twin> Twins;
};

/// Whether a run like \p Last would find no file or variable changed that any
/// of its tests depends on.
bool isUnchanged(const Results &Last, CurrentInputs &Now);

} // namespace fep

#endif
