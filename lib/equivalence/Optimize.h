// Takes functions from Clang's IR to their forms.

#ifndef FEP_EQUIVALENCE_OPTIMIZE_H
#define FEP_EQUIVALENCE_OPTIMIZE_H

#include "equivalence/Form.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace fep {

/// Sees the functions once their hazards are pinned, and before any pass. One
/// that cannot be compared is null.
using PinnedReader = llvm::function_ref<void(llvm::ArrayRef<llvm::Function *>)>;

/// Returns the form of each function in \p Names, optimized alone. \p M is of
/// no use afterwards.
std::vector<Form> optimizedForms(llvm::Module &M,
                                 llvm::ArrayRef<std::string> Names,
                                 PinnedReader OnPinned = {});

} // namespace fep

#endif
