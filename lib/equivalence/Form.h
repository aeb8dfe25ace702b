// A *form* is a digest of a function's code. Two forms are equal only if the
// code is the same.
//
// A form ignores names, metadata, the order of blocks and the position of pure
// operations, so forms from different modules can be compared.

#ifndef FEP_EQUIVALENCE_FORM_H
#define FEP_EQUIVALENCE_FORM_H

#include <optional>
#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace fep {

/// A form is unset for code that cannot be compared.
using Form = std::optional<std::string>;

/// \p F must have been through `pinHazards`. Any flag or attribute that still
/// promises something was then inferred by the optimizer, so the form can leave
/// it out.
Form formOf(const llvm::Function &F);

} // namespace fep

#endif
