// FEPs that were estimated elsewhere: a CSV table with a row for each
// statement.

#ifndef FEP_EXCHANGE_FEPTABLE_H
#define FEP_EXCHANGE_FEPTABLE_H

#include "analysis/adequacy/FepColumn.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Reads the columns `line`, `file` if there is one, and any of `basic`,
/// `collapsed` and `fep`. \p Statements are ids that start with `file:line`. A
/// row belongs to the first statement on its line. A warning names the rows
/// whose line has no statement.
llvm::Expected<std::vector<FepColumn>>
readFepTable(const std::string &Path, llvm::ArrayRef<std::string> Statements);

} // namespace fep

#endif
