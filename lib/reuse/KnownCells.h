// Collects the cells of the current run that earlier runs have already decided.
// For each of the other cells, it keeps the reason why it must be run.

#ifndef FEP_REUSE_KNOWNCELLS_H
#define FEP_REUSE_KNOWNCELLS_H

#include "engine/Block.h"
#include "reuse/Changes.h"
#include "store/Store.h"

namespace fep {

class KnownCells {
public:
  /// Looks only for the tests that the shard \p Share may have a part of.
  KnownCells(const JudgeContext &On, Shard Share, CurrentInputs &Current);

  /// Takes the cells of \p Earlier that are still good and not yet known. A
  /// failure to read that store is no error: its cells are just run again.
  void drawOn(StoreReader &Earlier);
  bool hasDrawn() const { return HasDrawn; }
  bool lacksAny() const { return Lacking.any(); }

  /// The known verdicts of \p Test on all mutants, with `NotRun` for the
  /// others. This serves as a `KnownRow`.
  std::vector<Verdict> row(size_t Test) const;
  /// What the known cells of \p Test depend on.
  MutantDependencies dependenciesOf(size_t Test) const;
  /// A bit for each mutant, set if a finished run has killed it and all of that
  /// run's kills are known cells. One of those kills was confirmed.
  const llvm::BitVector &confirmed() const { return Confirmed; }
  /// For each mutant, of today's tests that have killed it in an earlier run,
  /// the one whose kill is likely to be the cheapest to repeat.
  std::vector<std::optional<size_t>> earlierKillers() const;
  /// Call this with a test's final \p Row. Counts its cells as reused or rerun,
  /// for `taken`.
  void count(size_t Test, llvm::ArrayRef<Verdict> Row);
  void forgetCounts() { Taken = {}; }
  Reuse taken() const;

  /// Reuses the search for equivalents. A function needs no new search if an
  /// earlier one compared all of its \p Survivors, and its code is unchanged.
  /// Removes such survivors from the list, and returns their twins.
  ///
  /// Unless \p NeedsDuplicates, each survivor that was compared before is
  /// removed, though it may be the duplicate of a new one.
  std::vector<Twin> takeCompared(std::vector<size_t> &Survivors,
                                 bool NeedsDuplicates) const;
  /// The earlier proofs of equivalence whose functions are unchanged.
  const std::map<size_t, Proof> &proofs() const { return Proofs; }

private:
  /// One cell: a `Verdict`, or from `FirstReason` on, the reason why the cell
  /// must be run.
  using Code = uint8_t;
  class Source;

  /// One test's codes, and what its known cells depend on. Both are compressed,
  /// since a whole matrix would be too large to hold.
  struct Kept {
    std::string Codes, Dependencies;
  };

  /// The lesser of two is the cheaper to repeat.
  struct Kill {
    bool IsTimeout;
    uint64_t Steps;
    size_t Test;

    auto operator<=>(const Kill &) const = default;
  };

  std::vector<Code> codesOf(size_t Test) const;

  const JudgeContext On;
  CurrentInputs &Current;
  std::vector<uint16_t> Homes;
  std::vector<Kept> Rows;
  llvm::BitVector Lacking;
  bool HasDrawn = false;
  Reuse Taken;
  /// By test, the names of the changes that bear on it.
  std::vector<std::set<std::string>> Causes;
  /// A bit for each mutant whose earlier search for a twin still holds, and the
  /// twins that were found.
  llvm::BitVector Compared;
  std::vector<Twin> Twins;
  std::map<size_t, Proof> Proofs;
  /// That search had all of its run's survivors at once.
  bool KnowsDuplicates = false;
  llvm::BitVector Confirmed;
  /// By mutant.
  std::vector<std::optional<Kill>> CheapestKills;
};

/// Whether all the files and variables that the tests of \p Last depend on are
/// unchanged.
bool isUnchanged(const Results &Last, CurrentInputs &Current);

} // namespace fep

#endif
