// FEPs that were estimated elsewhere: a CSV table with a row for each
// statement.

#ifndef FEP_EXCHANGE_FEPTABLE_H
#define FEP_EXCHANGE_FEPTABLE_H

#include "analysis/adequacy/FepColumn.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Reads the columns `line`, `file` if there is one, and `basic`, `collapsed`
/// or `fep`. A row goes to the first of the ids \p Statements that is on its
/// line, and a warning names those with none.
llvm::Expected<std::vector<FepColumn>>
readFepTable(const std::string &Path, llvm::ArrayRef<std::string> Statements);

} // namespace fep

#endif
