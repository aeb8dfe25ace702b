// A bundle's `model.json`: the rows of the store's tables, without the data
// that the bundle's matrices hold.
//
// The bundle's other tables are views for people, which lose too much to be
// read back. This file is not for editing, so it has a checksum, as a store
// has.

#ifndef FEP_EXCHANGE_BUNDLEMODEL_H
#define FEP_EXCHANGE_BUNDLEMODEL_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

inline constexpr const char *ModelFile = "model.json";

struct BundleModel {
  /// The run without its coverage and its faults, which are in the matrices.
  Results Run;
  /// The extension of the bundle's matrices: `csv` or `json`.
  std::string Extension;
};

void writeModel(llvm::raw_ostream &OS, const Results &Run,
                llvm::StringRef Extension);
llvm::Expected<BundleModel> readModel(const std::string &Path);

} // namespace fep

#endif
