// Makes sure that each kill which decides a mutant's fate is the mutant's
// doing.
//
// A failure must repeat: each killed mutant meets its cheapest killer again. A
// mutant that has only timed out must be endless and not just slow: unless an
// engine has proven that, it runs once more with far more room. A test must not
// have failed just because fep has made it slow: see engine/Placebo.h. Where a
// kill is taken back, the mutant's next killer has its turn.

#ifndef FEP_ENGINE_CONFIRMATION_H
#define FEP_ENGINE_CONFIRMATION_H

#include "engine/Block.h"

namespace fep {

/// Returns whether it has changed the cells.
using RowReviser =
    llvm::function_ref<bool(size_t Test, llvm::MutableArrayRef<Verdict> Cells)>;
/// Gives its argument each row that was judged so far, those of cases too.
using RowWalk = llvm::function_ref<llvm::Error(RowReviser)>;

/// What has changed about a test and its cases, apart from their cells.
struct Amendment {
  MutantDependencies Left;
  /// Why the test is set aside, if it is.
  const char *SetAside = nullptr;
  /// See `Decisions`.
  bool DiscardsCases = false;
};

class Confirmation {
public:
  /// Rows have a cell for each of the sorted \p Mutants.
  Confirmation(const JudgeContext &On, const VariantMap &Variants,
               llvm::ArrayRef<unsigned> Mutants);

  /// To be told of each test that takes part, as it is judged.
  void note(const Judged &Found);
  /// Corrects the rows through \p Walk, which is seldom needed. Returns false
  /// if the workers' deadline came first.
  llvm::Expected<bool> run(RowWalk Walk);

  /// By test.
  const std::map<size_t, Amendment> &amendments() const { return Amendments; }

private:
  /// What a mutant's fate may rest on.
  struct Evidence {
    /// The cheapest test that it failed in time.
    std::optional<size_t> Killer;
    /// The cheapest tests that it timed out on, in order.
    std::vector<size_t> Timeouts;
    /// How many of those to try at once. It grows while the mutant proves slow.
    size_t TimeoutsToTry = 1;
    /// A test on which an engine has proven a hang.
    std::optional<size_t> EndlessOn;
    std::optional<size_t> ConfirmedBy;
    /// That test is known not to have failed by a deadline of its own.
    bool IsInTime = false;
  };

  static Target withMoreMemory(Target Program);
  static size_t countCells(const CellsByTest &Cells);
  bool isOut(size_t Test) const;
  bool isCheaper(size_t Test, size_t Other) const;
  void note(size_t Test, llvm::ArrayRef<Verdict> Cells);
  llvm::Expected<bool>
  runCells(Target With, const CellsByTest &Cells, const char *Title,
           llvm::function_ref<llvm::Error(const Judged &)> Take);
  /// Runs \p Wanted, and leaves in it the cells that are kills again; or, \p
  /// WithMoreRoom, those that time out again.
  llvm::Expected<bool> rerun(const Target &With, CellsByTest &Wanted,
                             bool WithMoreRoom = false);
  void confirm(const CellsByTest &Repeated);
  llvm::Error correct(RowWalk Walk);

  // ConfirmRepeats.cpp
  llvm::Expected<bool> repeatKills(CellsByTest Open);
  llvm::Expected<bool> rerunWithMoreMemory(CellsByTest &Open);
  /// Leaves in \p Cells those that are not surely kills \p With that, and
  /// corrects nothing.
  llvm::Expected<bool> keepSpared(const Target &With, CellsByTest &Cells);
  llvm::Error watchOriginals(llvm::ArrayRef<size_t> Suspects);

  // ConfirmTimeouts.cpp
  llvm::Expected<bool> extendTimeouts(CellsByTest Timeouts);

  // ConfirmDeadlines.cpp
  llvm::Expected<bool> ruleOutDeadlines(RowWalk Walk);
  llvm::Expected<bool> judgeAloneIfSlow(CellsByTest Doubtful);
  llvm::Expected<bool> judgeAlone(const CellsByTest &Doubtful);
  void takeBack(size_t Test, size_t Position);

  const JudgeContext &On;
  const VariantMap &Variants;
  llvm::ArrayRef<unsigned> Mutants;
  /// For each of the mutants.
  std::vector<Evidence> Kills;
  /// By test or case, the cells that the next walk changes.
  std::map<size_t, std::map<size_t, Verdict>> Corrections;
  std::map<size_t, Amendment> Amendments;
  /// The tests with a tight deadline, all of whose kills have been looked into.
  std::set<size_t> HaveDeadlines;
  /// The tests and mutants whose run with more room ended in a bad access.
  std::set<std::pair<size_t, size_t>> BadAccesses;
  bool NeedsWalk = false;
};

} // namespace fep

#endif
