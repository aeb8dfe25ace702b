// The markers that record a function's branches, pairs and paths.
//
// Each activation has *slots* of its own, so recursion and threads need no
// care. For pairs, a variable's slot holds the number of its last definition,
// and picks the probe that a use sets. For paths, one slot adds up the weights
// of all turns taken; a definition notes that sum, and what a use finds added
// since then names the way between them. Either costs constant time.
//
// Most uses have one definition, and share a probe that is set anyway.

#ifndef FEP_MUTATE_COVERAGE_PROBING_H
#define FEP_MUTATE_COVERAGE_PROBING_H

#include "mutate/coverage/FlowComponents.h"

namespace fep {

/// Calls of markers, between commas, by the index of a node and a spot there.
using SpotCode = std::map<std::pair<unsigned, Spot>, std::string>;

/// Numbers new probes from \p ProbeCount, and adds their witnesses to \p Out.
SpotCode planProbes(const Flow &Code, const FlowComponents &Found,
                    const Components &Named, Unit &Out, unsigned &ProbeCount);

} // namespace fep

#endif
