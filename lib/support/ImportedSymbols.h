// Reads which functions and variables a program takes from shared libraries.

#ifndef FEP_SUPPORT_IMPORTEDSYMBOLS_H
#define FEP_SUPPORT_IMPORTEDSYMBOLS_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace fep {

/// The names that the ELF file \p Bytes needs from others, apart from weak
/// ones. The list is empty for a static program, and for any other kind of
/// file.
std::vector<llvm::StringRef> importedSymbols(llvm::StringRef Bytes);

} // namespace fep

#endif
