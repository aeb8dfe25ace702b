// Judges a *block* of the matrix: some mutants on some tests.
//
// The block is divided into jobs, which run on all workers. A job is one test
// with all of its mutants, or with a part of them if there are few tests. A
// mutant's *position* is its index in `Block::Mutants`.

#ifndef FEP_ENGINE_BLOCK_H
#define FEP_ENGINE_BLOCK_H

#include "engine/Decide.h"
#include "support/Progress.h"

namespace fep {

/// Gives the verdicts of a test that are known without a run, one for each of
/// the program's mutants, with `NotRun` for an unknown one. The result may be
/// empty if none is known. Workers call this function too.
using KnownRow = llvm::function_ref<std::vector<Verdict>(size_t Test)>;

/// With at least this many tests, no test is divided into parts.
inline constexpr size_t EnoughTests = 64;

/// A set of cells: for each test's index, the sorted positions of its mutants
/// in the block.
using CellsByTest = std::map<size_t, std::vector<size_t>>;

/// The cells to judge.
struct Block {
  /// The indices of the tests to run. Each takes part, and none is a case: a
  /// test's cases are judged with it.
  llvm::ArrayRef<size_t> Tests;
  /// Sorted indices into the program's mutants.
  llvm::ArrayRef<unsigned> Mutants;
  /// The number of tests that the whole run has to share out, in all shards
  /// together. It decides into how many parts a test may be divided.
  size_t TestsInAll = 0;
  KnownRow Known = {};
  /// A shard runs part P of test T if it owns job number T + P. The cells of
  /// other shards are `NotRun`.
  Shard Share = {};
  /// If set, only these cells are run. The other cells of the resulting rows
  /// mean nothing.
  const CellsByTest *Only = nullptr;
  /// No cell is run. One that would need a run, and is not known, is `NotRun`.
  bool RunsNothing = false;
};

struct JudgedRow {
  size_t Test = 0;
  /// One verdict for each of the block's mutants.
  std::vector<Verdict> Cells;
  EngineUsage Spent = {};
};

/// The results of one test and of its cases.
struct Judged {
  /// The test's own row, and then one row for each of its cases.
  std::vector<JudgedRow> Rows;
  MutantDependencies Dependencies = {};
  /// The positions of the mutants that are proven never to end, whatever their
  /// step budget.
  std::vector<size_t> Endless = {};
  /// The positions of the mutants whose `Ruling` is timeless, or stalled.
  std::vector<size_t> Timeless = {}, Stalled = {};
  /// These mean what they do in `Decisions`.
  bool OriginalVaries = false, DiscardsCases = false;

  size_t test() const { return Rows.front().Test; }
  const std::vector<Verdict> &cells() const { return Rows.front().Cells; }
};

using JudgedSink = llvm::function_ref<llvm::Error(Judged Found)>;

/// Runs the block \p Cells. Gives \p Sink the results of each test that this
/// shard has a part of, once, in no fixed order. Returns false if the workers'
/// deadline came before all were done.
llvm::Expected<bool> judgeBlock(const JudgeContext &On,
                                const VariantMap &Variants, const Block &Cells,
                                Progress &Shown, JudgedSink Sink);

/// The indices of the tests that take part and are not cases.
std::vector<size_t> wholeTestsOf(const JudgeContext &On);

} // namespace fep

#endif
