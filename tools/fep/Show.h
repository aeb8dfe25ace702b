// The three things that `fep show` explains.

#ifndef FEP_FEP_SHOW_H
#define FEP_FEP_SHOW_H

#include "Measured.h"

namespace fep {

llvm::Error showMutant(const Measured &Data, size_t Index,
                       const CommonOptions &Common);

/// Several where they share a line.
void showStatements(const Measured &Data, llvm::ArrayRef<size_t> Indices,
                    const CommonOptions &Common);

llvm::Error showTest(const Measured &Data, size_t Index,
                     const CommonOptions &Common);

/// Prints the first few of the mutants \p Indices, a line each. Duplicates
/// share the line of the first of them.
void listMutants(const Measured &Data, llvm::ArrayRef<size_t> Indices);

} // namespace fep

#endif
