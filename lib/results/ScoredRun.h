// A store's run, tallied and with the user's marks applied. Most commands start
// from one.

#ifndef FEP_RESULTS_SCOREDRUN_H
#define FEP_RESULTS_SCOREDRUN_H

#include "analysis/adequacy/Coverage.h"
#include "analysis/adequacy/Equivalents.h"
#include "analysis/adequacy/TruthTable.h"
#include "results/FollowUp.h"
#include "results/ReportData.h"

namespace fep {

struct ScoredRun {
  /// The run, without its perturbations.
  std::unique_ptr<StoreReader> Store;
  /// The store's folder, as the user named it.
  std::string Folder;
  /// What the tests in `Chosen` cover and kill.
  Tally Counts;
  Equivalents Alike;
  Infeasibles Excluded;
  /// A bit for each test, set if it is in the suite that is scored.
  llvm::BitVector Chosen;
  /// The tests' files that have changed since the run. Only `open` looks.
  std::vector<std::string> ChangedTests = {};

  /// Opens the store \p Folder, and tallies the tests that the file \p Suite
  /// names, or all tests if \p Suite is "". Applies the marks of the current
  /// folder, and warns of each mark that a test refutes.
  static llvm::Expected<ScoredRun> open(const std::string &Folder,
                                        const std::string &Suite = "");
  /// Like `open`, for a caller that needs only the mutants' fates. So it does
  /// not warn of cells that are missing after a kill.
  static llvm::Expected<ScoredRun> openForFates(const std::string &Folder);
  /// Like `open`, for a store that the caller has opened. The marks come from
  /// the folder \p MarksIn, unless that is "".
  static llvm::Expected<ScoredRun>
  of(llvm::Expected<std::unique_ptr<StoreReader>> Opened,
     const std::string &Folder, const std::string &Suite = "",
     const std::string &MarksIn = "");

  const Results &run() const { return Store->results(); }
  const Program &subject() const { return run().Subject; }
  /// The result refers to this object. \p Version is that of the running fep.
  ReportData reported(std::string Version) const {
    ReportData From(*Store, Counts, Alike, Excluded, Folder,
                    std::move(Version));
    From.ChangedTests = ChangedTests;
    return From;
  }
  /// `fep <Words>` for this store.
  std::string followUp(const std::string &Words) const {
    return fep::followUp(Words, Folder);
  }

  /// The names of the suite's tests that cover \p Which.
  std::vector<std::string> testsCovering(ComponentRef Which) const;
  /// The requirements of \p Wanted in the functions \p Within, or in the whole
  /// program if \p Within is empty.
  std::vector<ComponentRef>
  requirements(const Criterion &Wanted,
               llvm::ArrayRef<ComponentRef> Within = {}) const;
  std::vector<TruthTable>
  truthTables(llvm::ArrayRef<ComponentRef> Within = {}) const;
  /// The requirements that the suite does not meet, as `rankGaps` orders them.
  /// For `mcdc-unique`, the evaluations that it lacks.
  std::vector<Gap> gaps(const Criterion &Wanted,
                        llvm::ArrayRef<ComponentRef> Within = {}) const;
};

} // namespace fep

#endif
