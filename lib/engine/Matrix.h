// Fills the matrix, or as much of it as was asked for.

#ifndef FEP_ENGINE_MATRIX_H
#define FEP_ENGINE_MATRIX_H

#include "engine/Confirmation.h"

namespace fep {

struct MatrixPlan {
  /// Sorted.
  std::vector<unsigned> Mutants;
  /// The tests then run in a fixed order, by their steps.
  bool StopsAtFirstKill = false;
  /// If the workers have a deadline, mutants are taken in an order drawn from
  /// this, so that those which are done are a fair sample.
  uint64_t Seed = 0;
  KnownRow Known = {};
  /// It goes neither with a deadline nor with stopping at a kill.
  Shard Share = {};
};

struct MatrixSink {
  /// Takes the results of each test of the shard, once, in no fixed order. The
  /// row has a cell for every mutant of the program.
  llvm::function_ref<llvm::Error(size_t Test, History, llvm::ArrayRef<Verdict>,
                                 MutantDependencies)>
      Add;
  /// With these two, rows are added as they come and corrected at the end; the
  /// plan must then have all mutants. Otherwise they are held until they are
  /// final.
  RowWalk Walk = {};
  llvm::function_ref<llvm::Error(size_t Test, const Amendment &)> Amend = {};
};

/// Fails if every test turns out to vary with no mutant.
llvm::Error fillMatrix(const JudgeContext &On, const MatrixPlan &Plan,
                       const MatrixSink &Sink);

/// The error for that.
llvm::Error noTestRepeats();

} // namespace fep

#endif
