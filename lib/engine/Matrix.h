// Fills the matrix, or as much of it as was asked for. This is the way into
// lib/engine for running mutants.
//
// A short run, or a shard, judges all cells as one block (Block.h), and then
// confirms the kills (Confirmation.h). Any other run does the most useful work
// first: it settles the mutants' fates (Fates.h), and then runs the cells that
// are left (Completion.h).

#ifndef FEP_ENGINE_MATRIX_H
#define FEP_ENGINE_MATRIX_H

#include "engine/Confirmation.h"

namespace fep {

struct MatrixPlan {
  /// The sorted indices of the mutants to run.
  std::vector<unsigned> Mutants;
  /// A mutant meets no test after its first killer. The tests then run in a
  /// fixed order, fewest steps first.
  bool StopsAtFirstKill = false;
  /// Decides the random order in which fates are settled.
  uint64_t Seed = 0;
  KnownRow Known = {};
  /// This run's shard. Shards cannot be stopped early, or be combined with
  /// `StopsAtFirstKill`.
  Shard Share = {};
  /// A bit for each of the program's mutants, or none. It is set if a kill in
  /// `Known` has been confirmed.
  llvm::BitVector Confirmed = {};
  /// The work ends once each mutant has its fate.
  bool SkipsCompletion = false;
  /// Each batch of mutants meets every test, even those that are killed. That
  /// shows what the whole matrix would cost.
  bool MeetsEveryTest = false;
  /// Empty, or for each of the program's mutants the test to try first. Most
  /// mutants are then expected to die there, so all are taken in one batch.
  std::vector<std::optional<size_t>> LikelyKillers = {};

  bool isConfirmed(unsigned Mutant) const {
    return !Confirmed.empty() && Confirmed[Mutant];
  }
};

/// Takes the results of a test. The row has a cell for every mutant of the
/// program.
using RowTaker = llvm::function_ref<llvm::Error(
    size_t Test, History, llvm::ArrayRef<Verdict>, MutantDependencies)>;

/// What a long run has so far.
struct Interim {
  /// The sorted mutants that have met every test, are executed, and live.
  std::vector<size_t> Survivors;
  bool HasEveryFate = false;
  /// A guess at the time until every fate is settled, or after that, until the
  /// matrix is whole.
  double SecondsLeft = 0;
  /// Gives its argument every test's results as they stand.
  llvm::function_ref<llvm::Error(RowTaker)> GiveRows;
};

struct MatrixSink {
  /// Takes the results of each test of the shard, once, in no fixed order.
  RowTaker Add;
  /// `Walk` and `Amend` are optional, and go together. With them, rows can be
  /// added as they come and corrected at the end; the plan must then have all
  /// the mutants. Without them, rows are held in memory until they are final.
  RowWalk Walk = {};
  llvm::function_ref<llvm::Error(size_t Test, const Amendment &)> Amend = {};
  /// If set, a long run calls this between the portions of its work.
  llvm::function_ref<llvm::Error(const Interim &)> OnPause = {};
  /// Goes with `Walk`. A long run calls this at its end, with a function that
  /// gives `Add` every row. Those replace any rows that were added before.
  llvm::function_ref<llvm::Error(llvm::function_ref<llvm::Error()>)> OnEnd = {};
};

/// Judges the cells of \p Plan, and gives the rows to \p Sink. If the workers
/// are stopped, the cells that are left are `NotRun`, and so is any kill that a
/// fate would rest on and that is not confirmed. If the program `OnlyRecords`,
/// no cell is run: the rows have what the histories and earlier runs show.
///
/// Returns how many mutants at the start of the seeded order have their fate.
/// Fails if every test has to be set aside, for example because its original
/// varies.
llvm::Expected<size_t> fillMatrix(const JudgeContext &On,
                                  const MatrixPlan &Plan,
                                  const MatrixSink &Sink);

/// The error for a run in which every test varies with no mutant.
llvm::Error noTestRepeats();

} // namespace fep

#endif
