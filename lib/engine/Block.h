// Judges some mutants on some tests, on all workers.

#ifndef FEP_ENGINE_BLOCK_H
#define FEP_ENGINE_BLOCK_H

#include "engine/RowMap.h"
#include "support/Progress.h"

namespace fep {

/// All that judging a cell needs.
struct Bench {
  const Target &Program;
  llvm::ArrayRef<Test> Tests;
  const Survey &Surveyed;
  const Assembly &Whole;
  WorkerSetup Workers;
};

struct Block {
  /// All take part.
  llvm::ArrayRef<size_t> Tests;
  /// Sorted.
  llvm::ArrayRef<unsigned> Mutants;
  /// How many more tests it had before an interruption.
  size_t TestsDone = 0;
};

/// Takes a test's verdict on each of a block's mutants.
using CellSink = llvm::function_ref<llvm::Error(
    size_t Test, std::vector<Verdict> Cells, const Effort &Spent)>;

/// Gives \p Sink each test once, in no fixed order. Returns false if the
/// workers' deadline came first.
llvm::Expected<bool> judgeBlock(const Bench &On, const RowMap &Rows,
                                const Block &Cells, Progress &Shown,
                                CellSink Sink);

} // namespace fep

#endif
