// A worker's job: some mutants on one test, and on that test's cases.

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
  /// Builds a mutant alone, and returns whether it fails a test; or nothing if
  /// the program cannot be built so. This is the slowest road.
  std::function<llvm::Expected<std::optional<bool>>(unsigned Mutant,
                                                    size_t Test)>
      FailsAlone = {};
};

/// A cell of a test that is no case.
struct Decision {
  /// `Uninfected` if the mutant never parted, and `NotRun` if the wall clock
  /// ended its run.
  Verdict Cell = Verdict::NotRun;
  Engine By = Engine::Exec;
  /// Why the first engine passed it on, if it did.
  Fallback Reason = Fallback::CannotFork;
  /// See `Ruling`.
  bool IsEndless = false, IsBadAccess = false;
};

struct Decisions {
  /// One for each mutant.
  std::vector<Decision> Each;
  /// For each of `ReferenceRun::Cases`, and then each mutant. See
  /// `verdictOfCase`.
  std::vector<std::vector<Verdict>> OfCases;
  decltype(EngineUsage::Runs) Runs;
  MutantDependencies Left;
  /// See `Rulings`.
  bool OriginalVaries = false;
  /// A mutant failed a case, and the test passed.
  bool DiscardsCases = false;

  std::string encode() const;
  static Decisions decode(llvm::StringRef Bytes);
};

/// Gives each engine in turn those of the sorted \p Mutants that are still
/// open.
llvm::Expected<Decisions> decide(Sandbox &Box, const JudgeContext &On,
                                 const VariantMap &Variants, size_t Test,
                                 llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
