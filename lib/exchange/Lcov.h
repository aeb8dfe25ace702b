// lcov's tracefiles, as geninfo(1) describes them, with one `TN` for each test.

#ifndef FEP_EXCHANGE_LCOV_H
#define FEP_EXCHANGE_LCOV_H

#include "exchange/LoadedMatrix.h"

namespace fep {

struct CoverageMatrix {
  ComponentKind Kind = ComponentKind::Statement;
  /// One for each column.
  std::vector<Component> Items;
  LoadedMatrix Cells;
};

/// The lines, as statements, and the functions and branches of \p Paths, each
/// if there are any. Paths inside the folder \p Project become relative. Hits
/// under no `TN` are those of a test with the name of their file.
llvm::Expected<std::vector<CoverageMatrix>>
readLcov(llvm::ArrayRef<std::string> Paths, const std::string &Project);

} // namespace fep

#endif
