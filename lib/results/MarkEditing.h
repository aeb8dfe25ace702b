// Adds marks to the file of marks in the current folder, and removes them.
//
// Each edit holds a lock on that folder, so that commands which run at once do
// not undo each other's work. An edit that fails leaves the file as it was.

#ifndef FEP_RESULTS_MARKEDITING_H
#define FEP_RESULTS_MARKEDITING_H

#include "model/Mark.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Marks each of \p Ids in the run of \p Store: a mutant as equivalent, or a
/// requirement as infeasible. Fails if a test kills or covers one of them. If
/// \p Reason is "", an existing mark keeps its reason. Returns the marks.
llvm::Expected<std::vector<Mark>> addMarks(llvm::ArrayRef<std::string> Ids,
                                           const std::string &Reason,
                                           const std::string &Store);

/// Removes the marks on \p Ids, and returns them. \p Store need not exist,
/// since a marked mutant may be long gone.
llvm::Expected<std::vector<Mark>> removeMarks(llvm::ArrayRef<std::string> Ids,
                                              const std::string &Store);

} // namespace fep

#endif
