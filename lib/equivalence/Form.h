// A digest of a function's code, which is equal only if the code is the same.
//
// Names, metadata, the order of blocks and the place of pure operations leave
// no trace, so forms from different modules can be compared.

#ifndef FEP_EQUIVALENCE_FORM_H
#define FEP_EQUIVALENCE_FORM_H

#include <optional>
#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace fep {

/// Nothing for code that cannot be compared.
using Form = std::optional<std::string>;

/// \p F has been through `pinHazards`, so any flag or attribute that promises
/// something was inferred, and can be left out.
Form formOf(const llvm::Function &F);

} // namespace fep

#endif
