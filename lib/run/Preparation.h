// All that comes before any mutant runs: the build, the tests, their histories
// and the program that they turn out to load.

#ifndef FEP_RUN_PREPARATION_H
#define FEP_RUN_PREPARATION_H

#include "engine/Block.h"
#include "project/MeasuredScope.h"
#include "run/Request.h"
#include "run/Roads.h"
#include "store/Store.h"
#include "support/ScratchFolder.h"

namespace fep {

struct Prepared {
  Provenance From;
  /// Its lock guards a project's workspace too.
  std::unique_ptr<StoreWriter> Store;
  std::optional<ScratchFolder> Scratch;
  Target Program;
  std::vector<Test> Tests;
  /// Null for a pool.
  std::unique_ptr<Roads> Project;
  /// Of a project: its files, and `BuiltProject::Units`.
  MeasuredScope Files;
  std::vector<std::string> CompiledUnits;
  Survey Surveyed;
  Assembly Whole;
  unsigned Jobs = 1;
  /// For a diff, the ids of the mutants that are in it only if they now live.
  std::set<std::string> Suspects;

  /// Leaves out the mutants that \p Kept has no bit for, as not in the diff.
  void keepOnly(const llvm::BitVector &Kept);

  WorkerSetup workers() const { return {From.WorkFolder, Jobs}; }
  JudgeContext judgeContext() const;
};

/// Called between the build and the first test. Returns whether to go on,
/// which for a diff it must.
using BuildHook = llvm::function_ref<llvm::Expected<bool>(Prepared &)>;

/// The result has at least one test that takes part; and one mutant, unless it
/// is of a diff, or one function if it only records. It is null if \p OnBuilt
/// said to stop.
llvm::Expected<std::unique_ptr<Prepared>> prepare(const MeasureRequest &Request,
                                                  BuildHook OnBuilt = {});

} // namespace fep

#endif
