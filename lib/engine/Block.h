// Judges some mutants on some tests, on all workers.

#ifndef FEP_ENGINE_BLOCK_H
#define FEP_ENGINE_BLOCK_H

#include "engine/RowMap.h"
#include "engine/Trail.h"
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

/// A test's verdict on each of the program's mutants, as far as it is known
/// without a run; or no verdicts at all. Workers call it too.
using KnownRow = llvm::function_ref<std::vector<Verdict>(size_t Test)>;

/// With so many tests, none is run in parts.
inline constexpr size_t EnoughTests = 64;

struct Block {
  /// All take part.
  llvm::ArrayRef<size_t> Tests;
  /// Sorted.
  llvm::ArrayRef<unsigned> Mutants;
  /// How many tests share the cores with these, in any shard.
  size_t TestsInAll = 0;
  KnownRow Known = {};
  /// It has part P of test T if it has T + P. Other cells are `NotRun`.
  Shard Share = {};
};

struct Judged {
  /// For each of a block's mutants.
  std::vector<Verdict> Cells;
  Effort Spent = {};
  Trail Left = {};
};

using CellSink = llvm::function_ref<llvm::Error(size_t Test, Judged Row)>;

/// Gives \p Sink each test of its share once, in no fixed order. Returns false
/// if the workers' deadline came first.
llvm::Expected<bool> judgeBlock(const Bench &On, const RowMap &Rows,
                                const Block &Cells, Progress &Shown,
                                CellSink Sink);

} // namespace fep

#endif
