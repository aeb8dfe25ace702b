// Makes one run's results from a bundle, or from other tools' files. Every file
// is read and checked before a store is touched.

#ifndef FEP_EXCHANGE_IMPORTEDRUN_H
#define FEP_EXCHANGE_IMPORTEDRUN_H

#include "exchange/ImportFiles.h"
#include "exchange/LoadedMatrix.h"
#include "store/Store.h"

namespace fep {

struct ImportedRun {
  Results Run;
  /// If there are mutants, this has a row for each test, in order.
  LoadedMatrix Kills;

  static llvm::Expected<ImportedRun> read(const ImportFiles &Files);
  llvm::Error write(StoreWriter &Store) const;
};

/// Adds the faults of \p Files to those of \p Run.
llvm::Error importFaults(const ImportFiles &Files, Results &Run);

} // namespace fep

#endif
