// Makes sure that each kill which decides a mutant's fate is the mutant's
// doing. There are three checks:
//
// - A failure must repeat. Each killed mutant is run again on its cheapest
//   killer.
// - A mutant that has only timed out must be endless, and not just slow. Unless
//   an engine has proven that, it is run again with far more steps.
// - A test must not have failed just because fep made it slow. See
//   engine/Placebo.h.
//
// If a kill is taken back, the mutant's next killer is checked in its place.

#ifndef FEP_ENGINE_CONFIRMATION_H
#define FEP_ENGINE_CONFIRMATION_H

#include "engine/Block.h"
#include "engine/Placebo.h"

namespace fep {

/// Is given one test's row, and may change the cells. Returns whether it did.
using RowReviser =
    llvm::function_ref<bool(size_t Test, llvm::MutableArrayRef<Verdict> Cells)>;
/// Calls its argument on each row that was judged so far, the rows of cases
/// included.
using RowWalk = llvm::function_ref<llvm::Error(RowReviser)>;

/// What confirmation has learnt about a test and its cases, apart from their
/// verdicts.
struct Amendment {
  MutantDependencies Dependencies;
  /// Why the test must be set aside, or null.
  const char *SetAside = nullptr;
  /// See `Decisions`.
  bool DiscardsCases = false;
};

class Confirmation {
public:
  /// Each row that this object sees has one cell for each of the sorted
  /// \p Mutants.
  Confirmation(const JudgeContext &On, const VariantMap &Variants,
               llvm::ArrayRef<unsigned> Mutants);

  /// Notes a test's kills. Call this for each test that takes part, as it is
  /// judged.
  void note(const Judged &Found);
  /// Notes kills that were known without a run.
  void note(size_t Test, llvm::ArrayRef<Verdict> Cells);
  /// Says that a kill of the mutant at \p Position has been repeated before, so
  /// that only the check for deadlines is left.
  void presume(size_t Position) { Kills[Position].IsPresumed = true; }
  /// Confirms the noted kills. If one is taken back, which is rare, corrects
  /// the rows through \p Walk. Returns false if the workers' deadline came
  /// first.
  llvm::Expected<bool> run(RowWalk Walk);

  /// After `run`, the test whose kill of the mutant at \p Position has passed
  /// all checks, if there is one.
  std::optional<size_t> confirmedBy(size_t Position) const {
    return Kills[Position].IsInTime ? Kills[Position].ConfirmedBy
                                    : std::nullopt;
  }
  /// The time that the workers have spent since the last call, by the index of
  /// the test.
  std::map<size_t, double> takeSeconds() { return std::exchange(Seconds, {}); }
  /// The amendments, by the index of their test.
  const std::map<size_t, Amendment> &amendments() const { return Amendments; }

private:
  /// The kills that one mutant's fate may rest on.
  struct Evidence {
    /// The cheapest test that killed the mutant other than by a timeout.
    std::optional<size_t> Killer;
    /// The cheapest tests on which the mutant timed out, cheapest first.
    std::vector<size_t> Timeouts;
    /// How many of `Timeouts` to try at once. The number grows each time that
    /// the mutant is tried with more steps.
    size_t TimeoutsToTry = 1;
    /// A test on which an engine has proven that the mutant never ends.
    std::optional<size_t> EndlessOn;
    /// The test whose kill has been confirmed.
    std::optional<size_t> ConfirmedBy;
    /// The test `ConfirmedBy` is known not to have failed by a deadline of its
    /// own.
    bool IsInTime = false;
    bool IsPresumed = false;
  };

  static Target withMoreMemory(Target Program);
  static size_t countCells(const CellsByTest &Cells);
  bool isOut(size_t Test) const;
  bool isCheaper(size_t Test, size_t Other) const;
  llvm::Expected<bool>
  runCells(Target With, const CellsByTest &Cells, const char *Title,
           llvm::function_ref<llvm::Error(const Judged &)> Take);
  /// Runs the cells \p Wanted again, and leaves in it those that are kills
  /// again. With \p WithMoreRoom, leaves those that time out again. The new
  /// verdicts of the other cells become corrections.
  llvm::Expected<bool> rerun(const Target &With, CellsByTest &Wanted,
                             bool WithMoreRoom = false);
  void listUnconfirmed(CellsByTest &Failures, CellsByTest &Timeouts);
  void confirm(const CellsByTest &Repeated);
  llvm::Error correct(RowWalk Walk);

  // Defined in ConfirmRepeats.cpp.
  llvm::Expected<bool> repeatKills(CellsByTest Open);
  llvm::Expected<bool> rerunWithMoreMemory(CellsByTest &Open);
  /// Runs \p Cells on the target \p With, and leaves in it the cells that were
  /// not sure kills. Makes no corrections.
  llvm::Expected<bool> keepSpared(Target With, CellsByTest &Cells);
  llvm::Error watchOriginals(llvm::ArrayRef<size_t> Suspects);

  // Defined in ConfirmTimeouts.cpp.
  llvm::Expected<bool> extendTimeouts(CellsByTest Timeouts);

  // Defined in ConfirmDeadlines.cpp.
  llvm::Expected<bool> ruleOutDeadlines(RowWalk Walk);
  /// Looks into all kills by the tests of the failed placebo \p Runs.
  llvm::Expected<bool> examineKillsOf(llvm::ArrayRef<PlaceboRun> Runs,
                                      RowWalk Walk);
  llvm::Expected<bool> judgeAloneIfSlow(CellsByTest Doubtful);
  llvm::Expected<bool> judgeAlone(const CellsByTest &Doubtful);
  void takeBack(size_t Test, size_t Position);

  const JudgeContext &On;
  const VariantMap &Variants;
  llvm::ArrayRef<unsigned> Mutants;
  /// One for each of `Mutants`.
  std::vector<Evidence> Kills;
  /// The verdicts that the next walk writes: by test or case, and then by the
  /// mutant's position.
  std::map<size_t, std::map<size_t, Verdict>> Corrections;
  std::map<size_t, Amendment> Amendments;
  std::map<size_t, double> Seconds;
  /// The tests that have a tight deadline. All of their kills have been looked
  /// into.
  std::set<size_t> HaveDeadlines;
  /// The cells, as a test and a mutant's position, whose run with more steps
  /// had a timeless `Ruling`.
  std::set<std::pair<size_t, size_t>> Timeless;
  /// A test has passed although one of its cases failed.
  bool SomeTestDiscardsCases = false;
  bool NeedsWalk = false;
};

} // namespace fep

#endif
