// One job of a worker: judges some mutants on one test, and on that test's
// cases. The fastest engine that can serve the test goes first. The mutants
// that it is unsure of pass to the next engine.

#ifndef FEP_ENGINE_DECIDE_H
#define FEP_ENGINE_DECIDE_H

#include "engine/MutantDependencies.h"
#include "engine/VariantMap.h"

namespace fep {

/// All that judging a cell needs.
struct JudgeContext {
  const Target &Program;
  llvm::ArrayRef<Test> Tests;
  const Survey &Surveyed;
  const Assembly &Whole;
  WorkerSetup Workers;
  /// Builds a mutant alone, and returns whether the test fails on it. Returns
  /// nothing if the program cannot be built that way. This is the slowest way
  /// to a verdict.
  std::function<llvm::Expected<std::optional<bool>>(unsigned Mutant,
                                                    size_t Test)>
      FailsAlone = {};
};

/// The verdict of one mutant on a whole test, and how it was reached.
struct Decision {
  /// `Uninfected` if the mutant never parted from the original, and `NotRun` if
  /// the wall clock stopped its run.
  Verdict Cell = Verdict::NotRun;
  Engine By = Engine::Exec;
  /// Why the run's first engine did not decide the cell, if it did not.
  Fallback Reason = Fallback::CannotFork;
  /// These mean what they do in `Ruling`.
  bool IsEndless = false, IsTimeless = false, IsStalled = false;
};

/// What a worker sends back for one job.
struct Decisions {
  /// One for each mutant.
  std::vector<Decision> Each;
  /// One list for each of `ReferenceRun::Cases`, with a verdict for each
  /// mutant. See `verdictOfCase`.
  std::vector<std::vector<Verdict>> OfCases;
  decltype(EngineUsage::Runs) Runs;
  MutantDependencies Dependencies;
  /// The original no longer gives its recorded result, so these verdicts do not
  /// count.
  bool OriginalVaries = false;
  /// Some mutant failed a case, and yet the whole test passed.
  bool DiscardsCases = false;
  /// How long the job took.
  double Seconds = 0;

  std::string encode() const;
  static Decisions decode(llvm::StringRef Bytes);
};

/// Judges the sorted \p Mutants on \p Test. Each engine, from the fastest on,
/// gets the mutants that are still undecided.
llvm::Expected<Decisions> decide(Sandbox &Box, const JudgeContext &On,
                                 const VariantMap &Variants, size_t Test,
                                 llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
