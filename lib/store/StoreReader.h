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

/// Reads the run in the file \p Path, which no process may be writing. The run
/// must be finished, unless \p WasCutOff is set.
llvm::Expected<OpenedRun> openFile(const std::string &Path,
                                   bool WasCutOff = false);

/// The file that keeps an interrupted run while the next run resumes its work.
std::string earlierFile(llvm::StringRef Folder);
/// The temporary copy of a run's file. The writer changes the copy, and then
/// renames it over the original.
std::string copyFile(llvm::StringRef Folder);

} // namespace fep::store

#endif
