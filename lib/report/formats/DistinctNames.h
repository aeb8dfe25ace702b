// Names for tests, in formats that cannot hold every byte of one.

#ifndef FEP_REPORT_FORMATS_DISTINCTNAMES_H
#define FEP_REPORT_FORMATS_DISTINCTNAMES_H

#include "model/Test.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fep {

/// Each test's name as \p Spell rewrites it. If that clashes with another
/// test's name, `_2`, `_3` and so on is added. A name that \p Spell leaves
/// unchanged never gets a suffix.
std::vector<std::string>
distinctNames(llvm::ArrayRef<Test> Tests,
              llvm::function_ref<std::string(llvm::StringRef)> Spell);

} // namespace fep

#endif
