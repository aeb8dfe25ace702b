// What `fep run` or `fep record` is asked to measure.

#ifndef FEP_RUN_REQUEST_H
#define FEP_RUN_REQUEST_H

#include "model/Program.h"
#include "model/Provenance.h"
#include "model/SampleSize.h"
#include "project/Config.h"
#include "support/Clock.h"
#include <functional>

namespace fep {

struct MeasureRequest {
  /// The C files to build, or else a program that `fep-instrument` built. With
  /// neither, the project in the current folder is measured.
  std::vector<std::string> Files;
  std::string Program;
  /// The project's build folder, if the user has built it.
  std::string Build;
  Config Settings;
  /// The project is measured with these in place of its files of the same
  /// paths.
  std::vector<SourceFile> Replacements;
  Choice Wanted;
  std::optional<SampleSize> TestSample;
  /// The revision of `--diff`, or "". Only what changed since is measured.
  std::string Diff;
  /// For a diff with a baseline: gives a bit for each mutant, set if the
  /// baseline accepts it.
  std::function<llvm::BitVector(const fep::Program &)> AcceptedIn;
  /// Comes with `AcceptedIn`, and gives those of its bits that are for marks.
  std::function<llvm::BitVector(const fep::Program &)> MarkedIn;
  /// For a diff: a gate will judge the results, so they must have every mutant
  /// that lost its killer.
  bool IsGated = false;
  /// For a gated diff: the store with a whole run of the diff's revision, or ""
  /// if that revision has no mutant or no test. See BaseRun.h.
  std::optional<std::string> Base;
  /// This request measures such a revision.
  bool IsOfBase = false;
  /// A test that fails with no mutant is set aside, and is no error.
  bool SetsAsideFailing = false;
  /// The survivors are tried again under sanitizers.
  bool Sanitizes = false;
  /// If set, this request is the second try under sanitizers, and these are the
  /// ids of the mutants to try.
  std::optional<std::set<std::string>> Survivors;
  std::string Store;
  /// Other stores to take cells from.
  std::vector<std::string> Sources;
  /// No cell is reused from any store.
  bool IsFresh = false;
  /// The cells of the store's last run are reused even if `IsFresh`, since this
  /// command has just made that run.
  bool ContinuesLast = false;
  /// Under a budget, a slow test may wait until the others are done.
  bool PutsTestsLast = true;
  unsigned Jobs = 1;
  bool SkipsEquivalence = false;
  /// Only histories are taken. Any mutants that were built in are ignored.
  bool OnlyRecords = false;
  /// The user's choices: `Pool`, `WorkFolder` (by default the pool's), `Flags`,
  /// `Engine`, `Seed`, `Caps`, `StopsAtFirstKill`, `BudgetSeconds` and `Share`.
  /// The run adds the rest.
  Provenance From;
  Clock::time_point Start = Clock::now();
  /// Is called now and then in a long run, once the store's pending file has
  /// the results so far. See `Interim` for the arguments.
  std::function<void(bool HasEveryFate, double SecondsLeft)> OnInterim;

  /// When \p Share of the budget has passed, if there is a budget.
  std::optional<Clock::time_point> deadline(double Share = 1) const {
    if (!From.BudgetSeconds)
      return std::nullopt;
    return after(Start, Share * *From.BudgetSeconds);
  }

  std::vector<std::string> stores() const {
    std::vector<std::string> All = Sources;
    All.push_back(Store);
    return All;
  }
  bool isForProject() const { return Files.empty() && Program.empty(); }
};

} // namespace fep

#endif
