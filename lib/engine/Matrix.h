// Fills the matrix, or as much of it as was asked for. This is the way into
// lib/engine for running mutants: it judges them in blocks (Block.h), confirms
// the kills (Confirmation.h), and hands each row to a sink.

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
  /// If the workers have a deadline, the mutants are taken in a random order
  /// from this seed. Those that are done in time are then a fair sample.
  uint64_t Seed = 0;
  KnownRow Known = {};
  /// This run's shard. Shards cannot be combined with a deadline, or with
  /// `StopsAtFirstKill`.
  Shard Share = {};
};

struct MatrixSink {
  /// Takes the results of each test of the shard, once, in no fixed order. The
  /// row has a cell for every mutant of the program.
  llvm::function_ref<llvm::Error(size_t Test, History, llvm::ArrayRef<Verdict>,
                                 MutantDependencies)>
      Add;
  /// `Walk` and `Amend` are optional, and go together. With them, rows can be
  /// added as they come and corrected at the end; the plan must then have all
  /// the mutants. Without them, rows are held in memory until they are final.
  RowWalk Walk = {};
  llvm::function_ref<llvm::Error(size_t Test, const Amendment &)> Amend = {};
};

/// Judges the cells of \p Plan, and gives the rows to \p Sink. Fails if every
/// test has to be set aside, for example because its original varies.
llvm::Error fillMatrix(const JudgeContext &On, const MatrixPlan &Plan,
                       const MatrixSink &Sink);

/// The error for a run in which every test varies with no mutant.
llvm::Error noTestRepeats();

} // namespace fep

#endif
