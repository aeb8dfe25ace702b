// What the store's writer needs of its reader.

#ifndef FEP_STORE_STOREREADER_H
#define FEP_STORE_STOREREADER_H

#include "store/Store.h"
#include "store/Tables.h"

namespace fep::store {

struct OpenedRun {
  std::unique_ptr<StoreReader> Reader;
  RunRow Run;
};

/// Reads the run in the file \p Path, which no one is writing. Unless it
/// \p WasCutOff, it must be finished.
llvm::Expected<OpenedRun> openFile(const std::string &Path,
                                   bool WasCutOff = false);

/// The file in which a run that was cut off waits while the next goes on.
std::string earlierFile(llvm::StringRef Folder);
/// The file that is changed in the stead of another, and then replaces it.
std::string copyFile(llvm::StringRef Folder);

} // namespace fep::store

#endif
