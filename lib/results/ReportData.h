// What every report is made of, so that all of them agree.

#ifndef FEP_RESULTS_REPORTDATA_H
#define FEP_RESULTS_REPORTDATA_H

#include "analysis/adequacy/Equivalents.h"
#include "analysis/adequacy/Findings.h"
#include "store/Store.h"
#include <filesystem>

namespace fep {

/// The folder where \p Run's sources are now. That is the folder which holds
/// the store \p Folder if they are found there, and otherwise the folder where
/// the run took place.
std::string rootOf(const Results &Run, const std::string &Folder);
/// The measured files that differ in \p Root from what was measured, or are
/// gone.
std::vector<std::string> changedSources(const Results &Run,
                                        const std::filesystem::path &Root);
/// A clause that says why \p Run is not complete, such as `its budget ended`.
const char *whyIncomplete(const Results &Run);

/// Which findings are wanted. An empty list allows all.
struct FindingFilter {
  /// Patterns with `*` and `?`, as in the options that choose mutants.
  std::vector<std::string> Files, Functions;
  /// The names of weaknesses, or of statements' statuses.
  std::vector<std::string> Statuses;
  std::vector<std::string> Kinds;
  /// Also report each statement that has no living mutant, but fewer tests than
  /// its hit number.
  bool WantsHitNumbers = false;

  bool leavesOut() const {
    return !Files.empty() || !Functions.empty() || !Statuses.empty() ||
           !Kinds.empty();
  }
};

struct ReportData {
  /// The first four arguments must outlive this object. \p Folder is the
  /// store's folder, and \p Version is that of the running fep.
  ReportData(StoreReader &Store, const Tally &Counts, const Equivalents &Alike,
             const Infeasibles &Excluded, const std::string &Folder,
             std::string Version);

  StoreReader &Store;
  const Results &Run;
  const Program &Subject;
  const Tally &Counts;
  const Equivalents &Alike;
  const Infeasibles &Excluded;
  std::string Version;
  /// One for each statement.
  std::vector<Estimate> Estimates;
  /// A bit for each mutant that a test could still kill.
  llvm::BitVector Living;
  /// Worst first. If the run has no mutants, the only findings are uncovered
  /// statements.
  std::vector<Finding> Findings;
  std::string Root;
  /// The measured files that differ under `Root` from what was measured, or are
  /// gone.
  std::vector<std::string> Changed;

  /// The tests' files that have changed since the run. Empty unless the caller
  /// fills it in.
  std::vector<std::string> ChangedTests;
  bool IsFiltered = false;

  /// Leaves in `Living` and `Findings` only what \p Wanted allows.
  void filter(const FindingFilter &Wanted);
  /// What every report must say: that the run is incomplete or narrowed, and
  /// that sources have changed. Each is a sentence in `printable` text.
  std::vector<std::string> notices() const;
  /// The file \p Path of the project, under `Root`.
  std::string pathNow(llvm::StringRef Path) const;
};

} // namespace fep

#endif
