// The gates, `--fail-under` and `--baseline`: the conditions that fail a build.
//
// A gate passes only if it would pass whatever became of the mutants that were
// not run. So its answer does not depend on how far a run got in its time.

#ifndef FEP_RESULTS_GATES_H
#define FEP_RESULTS_GATES_H

#include "results/Baseline.h"
#include "results/Marks.h"

namespace fep {

struct GateSettings {
  /// The lowest mutation score that passes, in percent.
  std::optional<double> FailUnder = {};
  /// The baseline's file, or "" for no baseline.
  std::string BaselinePath = {};
  /// The baseline is rewritten from the results, and is no gate on them.
  bool UpdatesBaseline = false;
  /// Set by a command that did not itself choose the run's mutants. The run
  /// then passes the baseline only if it has all the mutants that the baseline
  /// was made from, or is a run of a diff.
  bool NeedsBaselineScope = false;

  bool isAnySet() const { return FailUnder || !BaselinePath.empty(); }
};

enum class GateAnswer : uint8_t {
  Met,
  Missed,
  /// The answer depends on work that the run did not do. The build fails.
  Unsettled,
};

class Gates {
public:
  /// Reads the baseline and the marks. Call it before a run, so that a mistake
  /// in either file does not wait for the run's end.
  static llvm::Expected<Gates> read(GateSettings Asked);

  const GateSettings &settings() const { return Asked; }
  /// The baseline that results must meet, or null.
  const Baseline *baseline() const {
    return Asked.BaselinePath.empty() || Asked.UpdatesBaseline ? nullptr
                                                               : &Accepted;
  }

  /// A bit for each mutant of \p Subject that may live without failing the
  /// baseline: the baseline lists it, it is marked as equivalent, or its
  /// statement is infeasible.
  llvm::BitVector acceptedIn(const Program &Subject) const;
  /// A bit for each mutant of \p Subject that is marked as equivalent.
  llvm::BitVector markedIn(const Program &Subject) const;

  /// The answer of `--fail-under`. It is `Met` if that gate is not set.
  GateAnswer judgeScore(const ReportData &From) const;
  /// The answer of `--baseline`. \p Found is the baseline's review of \p From.
  GateAnswer judgeBaseline(const Baseline::Review &Found,
                           const ReportData &From) const;
  /// Whether \p Run left out mutants that `NeedsBaselineScope` asks for.
  bool isTooNarrow(const Provenance &Run) const;

  /// Rewrites the baseline's file so that it accepts the living mutants of
  /// \p From. Returns how many mutants the file now lists.
  llvm::Expected<size_t> updateBaseline(const ReportData &From);

private:
  GateSettings Asked;
  Baseline Accepted;
  MarksFile Marked;
};

/// Whether \p Run is of a diff, and may lack mutants that lost their killer.
inline bool mayLackLostKills(const Provenance &Run) {
  return Run.isOfDiff() && !Run.KnewKillers;
}

/// The run that `fep check` judges in place of the last run in \p Store, or
/// null. It is the whole run before a narrowed one, provided that the code and
/// the tests are still as that whole run measured them. A run of a diff is
/// always judged itself.
std::unique_ptr<StoreReader> standingWholeRun(const std::string &Store);

} // namespace fep

#endif
