// Judges some mutants on some tests, on all workers.

#ifndef FEP_ENGINE_BLOCK_H
#define FEP_ENGINE_BLOCK_H

#include "engine/Decide.h"
#include "support/Progress.h"

namespace fep {

/// A test's verdict on each of the program's mutants, as far as it is known
/// without a run; or no verdicts at all. Workers call it too.
using KnownRow = llvm::function_ref<std::vector<Verdict>(size_t Test)>;

/// With so many tests, none is run in parts.
inline constexpr size_t EnoughTests = 64;

/// For some tests, sorted positions among a block's mutants.
using CellsByTest = std::map<size_t, std::vector<size_t>>;

struct Block {
  /// All take part, and none is a case. Their cases are judged with them.
  llvm::ArrayRef<size_t> Tests;
  /// Sorted.
  llvm::ArrayRef<unsigned> Mutants;
  /// How many tests share the cores with these, in any shard.
  size_t TestsInAll = 0;
  KnownRow Known = {};
  /// A shard runs part P of test T if it owns job number T + P. Other cells are
  /// `NotRun`.
  Shard Share = {};
  /// If set, only these cells are run, and the others mean nothing.
  const CellsByTest *Only = nullptr;
};

struct JudgedRow {
  size_t Test = 0;
  /// For each of a block's mutants.
  std::vector<Verdict> Cells;
  EngineUsage Spent = {};
};

/// A test with its cases.
struct Judged {
  /// The test's own comes first.
  std::vector<JudgedRow> Rows;
  MutantDependencies Left = {};
  /// The positions of the mutants that no budget would have been enough for.
  std::vector<size_t> Endless = {};
  /// The positions of the mutants that a bad access to memory ended.
  std::vector<size_t> BadAccesses = {};
  /// See `Decisions`.
  bool OriginalVaries = false, DiscardsCases = false;

  size_t test() const { return Rows.front().Test; }
  const std::vector<Verdict> &cells() const { return Rows.front().Cells; }
};

using JudgedSink = llvm::function_ref<llvm::Error(Judged Found)>;

/// Gives \p Sink each test of its share once, in no fixed order. Returns false
/// if the workers' deadline came first.
llvm::Expected<bool> judgeBlock(const JudgeContext &On,
                                const VariantMap &Variants, const Block &Cells,
                                Progress &Shown, JudgedSink Sink);

/// The tests that take part and are no cases.
std::vector<size_t> wholeTestsOf(const JudgeContext &On);

} // namespace fep

#endif
