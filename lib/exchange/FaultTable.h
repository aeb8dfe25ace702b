// Reads a table that gives real faults their classes, costs and places.

#ifndef FEP_EXCHANGE_FAULTTABLE_H
#define FEP_EXCHANGE_FAULTTABLE_H

#include "analysis/adequacy/FaultNote.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fep {

/// The table has the column `fault`, and any of `class`, `cost` and `place`. A
/// place is `file:line`, and stands for the first of the ids \p Statements on
/// that line.
llvm::Expected<FaultNotes>
readFaultNotes(const std::string &Path, llvm::ArrayRef<std::string> Faults,
               llvm::ArrayRef<std::string> Statements);

} // namespace fep

#endif
