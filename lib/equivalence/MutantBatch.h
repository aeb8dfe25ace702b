// Compiles the mutants of one function in one compilation.

#ifndef FEP_EQUIVALENCE_MUTANTBATCH_H
#define FEP_EQUIVALENCE_MUTANTBATCH_H

#include "equivalence/Compiler.h"

namespace fep {

/// Returns the form of \p Function under each of \p Mutants. Their edits must
/// lie within the function.
std::vector<Form> mutantForms(const Compiler &Unit, const Definition &Function,
                              llvm::ArrayRef<const Mutant *> Mutants);

} // namespace fep

#endif
