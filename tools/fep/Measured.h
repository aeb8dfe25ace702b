// A store's results with their tally, which is where most commands start.

#ifndef FEP_FEP_MEASURED_H
#define FEP_FEP_MEASURED_H

#include "analysis/adequacy/Coverage.h"
#include "analysis/adequacy/Equivalents.h"
#include "common/CommonOptions.h"
#include "results/ReportData.h"
#include "support/FindById.h"

namespace fep {

struct Measured {
  std::unique_ptr<StoreReader> Store;
  Tally Counts;
  Equivalents Alike;
  Infeasibles Excluded;
  /// The tests of the suite.
  llvm::BitVector Chosen;
  /// See `changedTestFiles`.
  std::vector<std::string> ChangedTests = {};

  /// Tallies the tests that the file \p Suite names, or all if it is "".
  /// Applies the marks, and warns of those that a test refutes.
  static llvm::Expected<Measured> open(const CommonOptions &Common,
                                       const std::string &Suite = "");
  /// The same for a store that the caller has opened, with the marks of the
  /// folder \p MarksIn if it is given.
  static llvm::Expected<Measured>
  of(llvm::Expected<std::unique_ptr<StoreReader>> Opened,
     const CommonOptions &Common, const std::string &Suite = "",
     const std::string &MarksIn = "");

  const Results &run() const { return Store->results(); }
  const Program &subject() const { return run().Subject; }
  /// It refers to this object.
  ReportData reported(const CommonOptions &Common) const {
    ReportData From(*Store, Counts, Alike, Excluded, Common.Store,
                    version().str());
    From.ChangedTests = ChangedTests;
    return From;
  }

  /// The names of the suite's tests that cover \p Which.
  std::vector<std::string> testsCovering(ComponentRef Which) const;
  /// Of the whole program, unless \p Within has some functions.
  std::vector<ComponentRef>
  requirements(const Criterion &Wanted,
               llvm::ArrayRef<ComponentRef> Within = {}) const;
  std::vector<Gap> gaps(const Criterion &Wanted,
                        llvm::ArrayRef<ComponentRef> Within = {}) const {
    return rankGaps(requirements(Wanted, Within), subject(), Counts, Excluded);
  }
};

/// Warns if the tests of the run in the store \p Folder have changed since, and
/// returns the files.
std::vector<std::string> warnOfChangedTests(const Results &Run,
                                            const std::string &Folder);

/// Opens the store, and warns of that, and if its run is not complete.
llvm::Expected<std::unique_ptr<StoreReader>>
openWholeStore(const CommonOptions &Common);
/// The same without its perturbations, as `Measured` always has it.
llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const CommonOptions &Common);

/// Each test's verdict on the mutant at \p Index.
llvm::Expected<std::vector<Verdict>> readColumn(StoreReader &Store,
                                                size_t Index);

/// The names of the functions that are past the limit.
std::vector<std::string> notMeasured(const Program &Subject,
                                     const Criterion &Wanted,
                                     llvm::ArrayRef<ComponentRef> Within = {});

/// Each fails if \p Run lacks what a command needs.
llvm::Error requireMutants(const Results &Run);
llvm::Error requireRecorded(const Results &Run, const Criterion &Wanted);
/// That, and also if imported matrices left out this kind of component.
llvm::Error requireCoverage(const Results &Run, const Criterion &Wanted);
/// The criteria and other goals \p Wanted, in which it replaces aliases.
llvm::Error requireGoals(std::vector<std::string> &Wanted, const Results &Run);
/// A full row of verdicts for each test, which \p Option wants.
llvm::Error requireExposure(const Results &Run, llvm::StringRef Option);

/// The component with this id or key. A statement wins over its block.
std::optional<ComponentRef> findComponent(const Program &Subject,
                                          llvm::StringRef Name);

} // namespace fep

#endif
