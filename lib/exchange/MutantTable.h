// What a table such as that of `fep export mutants` says of a matrix's columns.

#ifndef FEP_EXCHANGE_MUTANTTABLE_H
#define FEP_EXCHANGE_MUTANTTABLE_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Fills in the mutants of \p Run, which have only their ids. If it has no
/// statements, their owners become its statements.
llvm::Error readMutantTable(const std::string &Path, Results &Run);

/// The place of an id that starts with `file:line` or `file:line:column`.
Location placeIn(llvm::StringRef Id);

} // namespace fep

#endif
