// What every report is made of, so that all of them agree.

#ifndef FEP_RESULTS_REPORTDATA_H
#define FEP_RESULTS_REPORTDATA_H

#include "analysis/adequacy/Equivalents.h"
#include "analysis/adequacy/Findings.h"
#include "store/Store.h"
#include <filesystem>

namespace fep {

/// Where the sources are now: beside the store \p Folder, or else where the run
/// was.
std::string rootOf(const Results &Run, const std::string &Folder);
/// The measured files that differ in \p Root from what was measured, or are
/// gone.
std::vector<std::string> changedSources(const Results &Run,
                                        const std::filesystem::path &Root);
/// A clause, for a run that is not complete.
const char *whyIncomplete(const Results &Run);

/// Which findings are wanted. An empty list allows all.
struct FindingFilter {
  /// Patterns, as for choosing mutants.
  std::vector<std::string> Files, Functions;
  /// The names of weaknesses, or of statements' statuses.
  std::vector<std::string> Statuses;
  std::vector<std::string> Kinds;
  /// Also the statements that have no living mutant, but too few tests.
  bool WantsHitNumbers = false;

  bool leavesOut() const {
    return !Files.empty() || !Functions.empty() || !Statuses.empty() ||
           !Kinds.empty();
  }
};

struct ReportData {
  /// The first four must outlive this. \p Folder is the store's, and \p Version
  /// that of this fep.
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
  /// Worst first. Results without mutants have only uncovered ones.
  std::vector<Finding> Findings;
  std::string Root;
  /// The paths of those that differ there from what was measured, or are gone.
  std::vector<std::string> Changed;

  /// The files of the tests that have changed too, if the caller has looked.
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
