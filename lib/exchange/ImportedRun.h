// Makes one run's results of a bundle, or of other people's files. All are read
// and checked before a store is touched.

#ifndef FEP_EXCHANGE_IMPORTEDRUN_H
#define FEP_EXCHANGE_IMPORTEDRUN_H

#include "exchange/ImportFiles.h"
#include "exchange/LoadedMatrix.h"
#include "store/Store.h"

namespace fep {

struct ImportedRun {
  Results Run;
  /// With a row for each test, in order, if there are mutants.
  LoadedMatrix Kills;

  static llvm::Expected<ImportedRun> read(const ImportFiles &Files);
  llvm::Error write(StoreWriter &Store) const;
};

/// Adds the faults of \p Files to those of \p Run.
llvm::Error importFaults(const ImportFiles &Files, Results &Run);

} // namespace fep

#endif
