// lcov's tracefiles, as geninfo(1) describes them, with one `TN` for each test.

#ifndef FEP_EXCHANGE_LCOVINPUT_H
#define FEP_EXCHANGE_LCOVINPUT_H

#include "exchange/LoadedMatrix.h"

namespace fep {

struct CoverageMatrix {
  ComponentKind Kind = ComponentKind::Statement;
  /// The component that each column of `Cells` stands for.
  std::vector<Component> Items;
  LoadedMatrix Cells;
};

/// Reads \p Paths into up to three matrices: lines (as statements), functions
/// and branches. Paths inside the folder \p Project become relative. Hits that
/// come under no `TN` belong to a test that is named after their tracefile.
llvm::Expected<std::vector<CoverageMatrix>>
readLcov(llvm::ArrayRef<std::string> Paths, const std::string &Project);

} // namespace fep

#endif
