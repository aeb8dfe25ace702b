// Names for tests, in formats that cannot hold every byte of one.

#ifndef FEP_REPORT_FORMATS_DISTINCTNAMES_H
#define FEP_REPORT_FORMATS_DISTINCTNAMES_H

#include "model/Test.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fep {

/// What \p Spell makes of each test's name, with `_2`, `_3`... where that would
/// be another's. A name that needs no change gets none.
std::vector<std::string>
distinctNames(llvm::ArrayRef<Test> Tests,
              llvm::function_ref<std::string(llvm::StringRef)> Spell);

} // namespace fep

#endif
