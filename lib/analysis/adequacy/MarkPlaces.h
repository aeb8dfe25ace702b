// Keeps marks with their statements, where identical ones have come or gone.

#ifndef FEP_ANALYSIS_ADEQUACY_MARKPLACES_H
#define FEP_ANALYSIS_ADEQUACY_MARKPLACES_H

#include "model/Mark.h"
#include "model/Program.h"

namespace fep {

/// For each of `Subject.components(AllKinds)`, its key and its whereabouts. A
/// component that is no statement has those of the statement that it needs.
std::vector<Identity> componentIdentities(const Program &Subject);

/// Gives each of \p Marks today's id and whereabouts of what it is on, or sets
/// it adrift. Returns the ids of those that could be on several statements.
std::vector<std::string> placeMarks(std::vector<Mark> &Marks,
                                    const Program &Subject);

} // namespace fep

#endif
