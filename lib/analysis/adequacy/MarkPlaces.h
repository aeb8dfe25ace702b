// Keeps each mark with its statement after an edit, even if identical
// statements were added or removed.

#ifndef FEP_ANALYSIS_ADEQUACY_MARKPLACES_H
#define FEP_ANALYSIS_ADEQUACY_MARKPLACES_H

#include "model/Mark.h"
#include "model/Program.h"

namespace fep {

/// For each of `Subject.components(AllKinds)`, its key and its whereabouts. A
/// component that is not a statement takes its whereabouts from the statement
/// that it needs.
std::vector<Identity> componentIdentities(const Program &Subject);

/// Finds in \p Subject the mutant or component that each of \p Marks is on, and
/// updates the mark's id and whereabouts. Sets `IsAdrift` in a mark that finds
/// none. Returns the ids of the marks that could be on several statements.
std::vector<std::string> placeMarks(std::vector<Mark> &Marks,
                                    const Program &Subject);

} // namespace fep

#endif
