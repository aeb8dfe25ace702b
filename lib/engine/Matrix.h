// Fills the matrix, or as much of it as was asked for.

#ifndef FEP_ENGINE_MATRIX_H
#define FEP_ENGINE_MATRIX_H

#include "engine/Block.h"

namespace fep {

struct MatrixPlan {
  /// Sorted.
  std::vector<unsigned> Mutants;
  /// The tests then run in a fixed order: by their steps, and those that run a
  /// whole program of cases last.
  bool StopsAtFirstKill = false;
  /// If the workers have a deadline, mutants are taken in an order drawn from
  /// this, so that those which are done are a fair sample.
  uint64_t Seed = 0;
  KnownRow Known = {};
  /// It goes neither with a deadline nor with stopping at a kill.
  Shard Share = {};
};

/// Takes the results of each test of the shard, once, in no fixed order. The
/// row has a cell for every mutant of the program.
using RowSink = llvm::function_ref<llvm::Error(size_t Test, History,
                                               llvm::ArrayRef<Verdict>, Trail)>;

llvm::Error fillMatrix(const Bench &On, const MatrixPlan &Plan, RowSink Sink);

} // namespace fep

#endif
