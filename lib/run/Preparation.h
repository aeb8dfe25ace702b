// All that comes before any mutant runs: builds the program, finds its tests,
// surveys them, and joins the units that they load into one program.

#ifndef FEP_RUN_PREPARATION_H
#define FEP_RUN_PREPARATION_H

#include "engine/Block.h"
#include "project/MeasuredScope.h"
#include "run/KeptSurveys.h"
#include "run/Request.h"
#include "run/Roads.h"
#include "store/Store.h"
#include "support/ScratchFolder.h"

namespace fep {

struct Prepared {
  Provenance From;
  /// Holds the store's lock, which guards a project's workspace too.
  std::unique_ptr<StoreWriter> Store;
  std::optional<ScratchFolder> Scratch;
  Target Program;
  std::vector<Test> Tests;
  /// How each of a project's tests is started. Null for a pool.
  std::unique_ptr<Roads> Project;
  /// For a project: which files are measured, and `BuiltProject::Units`.
  MeasuredScope Files;
  std::vector<std::string> CompiledUnits;
  Survey Surveyed;
  Assembly Whole;
  unsigned Jobs = 1;
  /// Under a budget: when the preparation must end, and how long a test's first
  /// run may take before the test is put last.
  std::optional<Clock::time_point> Deadline;
  std::optional<double> SlowSeconds;
  /// Only a project's run under a budget has this.
  std::unique_ptr<KeptSurveys> Kept;
  /// If the budget is too short for a score, the preparation may end with the
  /// tests' histories. `Program` then `OnlyRecords`, and no mutant may run.
  bool MayEndAtHistories = false;
  /// The build is fep's own, and is not one for Valgrind.
  bool StopsAtValgrind = false;
  /// For a diff, the ids of the mutants that are outside the changed code, and
  /// belong to the diff only if they now live. See DiffScope.h.
  std::set<std::string> Suspects;
  /// For a diff, the ids of its other mutants, which are marked as equivalent.
  /// A suspect may be the duplicate of one, and then shares its mark.
  std::set<std::string> MarkBearers;

  /// Drops each mutant whose bit in \p Kept is clear, and counts it as outside
  /// the diff's lines.
  void keepOnly(const llvm::BitVector &Kept);

  bool hasTestsPutLast() const;
  /// `Program`, for the survey of the tests that may be put last.
  Target hastyProgram() const;

  WorkerSetup workers() const { return {From.WorkFolder, Jobs, Deadline}; }
  JudgeContext judgeContext() const;
};

/// Is called between the build and the first test. Returns whether to go on.
/// For a diff, it must return true.
using BuildHook = llvm::function_ref<llvm::Expected<bool>(Prepared &)>;

/// Builds and surveys what \p Request names. Returns null if \p OnBuilt said to
/// stop. Fails with `OutOfTime` if the budget ends first. Only with \p OnBuilt
/// does the work go in stages that a later call can go on from.
///
/// The result has at least one test that takes part. It has at least one
/// mutant, except in a diff. If the request only records, it has at least one
/// function instead.
llvm::Expected<std::unique_ptr<Prepared>> prepare(const MeasureRequest &Request,
                                                  BuildHook OnBuilt = {});

} // namespace fep

#endif
