// Reads a table that describes the columns of a kill matrix, such as the one
// that `fep export mutants` writes.

#ifndef FEP_EXCHANGE_MUTANTTABLE_H
#define FEP_EXCHANGE_MUTANTTABLE_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Fills in the mutants of \p Run, which so far have only their ids. If \p Run
/// has no statements, the mutants' owners become its statements.
llvm::Error readMutantTable(const std::string &Path, Results &Run);

/// The place of an id that starts with `file:line` or `file:line:column`.
Location placeIn(llvm::StringRef Id);

} // namespace fep

#endif
