// Takes functions from Clang's IR to their forms.

#ifndef FEP_EQUIVALENCE_OPTIMIZE_H
#define FEP_EQUIVALENCE_OPTIMIZE_H

#include "equivalence/Form.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace fep {

/// The form of each function in \p Names, optimized alone. It ruins \p M.
std::vector<Form> optimizedForms(llvm::Module &M,
                                 llvm::ArrayRef<std::string> Names);

} // namespace fep

#endif
