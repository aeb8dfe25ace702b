// Opens a store for a command, and warns if its results are stale or partial.

#ifndef FEP_RESULTS_OPENSTORE_H
#define FEP_RESULTS_OPENSTORE_H

#include "store/Store.h"

namespace fep {

/// Warns if the files of \p Run's tests have changed since the run, and returns
/// those files. \p Folder is the store that holds \p Run.
std::vector<std::string> warnOfChangedTests(const Results &Run,
                                            const std::string &Folder);

void warnIfIncomplete(const Results &Run);

/// Opens the store \p Folder, perturbations included. Warns if the tests have
/// changed, or if a newer run has not ended. The tests' changed files go to
/// \p ChangedTests, unless that is null.
llvm::Expected<std::unique_ptr<StoreReader>>
openStoreAsIs(const std::string &Folder,
              std::vector<std::string> *ChangedTests);

/// Like `openStoreAsIs`, but also warns if the run is not complete.
llvm::Expected<std::unique_ptr<StoreReader>>
openWholeStore(const std::string &Folder);

/// Like `openWholeStore`, but hides the perturbations, as a `ScoredRun` does.
llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const std::string &Folder);

/// Each test's verdict on the mutant at \p Index. Reads the whole matrix.
llvm::Expected<std::vector<Verdict>> readColumn(StoreReader &Store,
                                                size_t Index);

} // namespace fep

#endif
