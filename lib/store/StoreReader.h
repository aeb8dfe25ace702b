// What the store's writer needs of its reader.

#ifndef FEP_STORE_STOREREADER_H
#define FEP_STORE_STOREREADER_H

#include "store/Store.h"

namespace fep::store {

/// Reads the finished run in the file \p Path.
llvm::Expected<std::unique_ptr<StoreReader>> openFile(const std::string &Path);

} // namespace fep::store

#endif
