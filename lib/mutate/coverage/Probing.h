// Plans the markers that record a function's branches, pairs and paths.
//
// Each call of the function has *registers* of its own, so recursion and
// threads need no care. For pairs, a variable's register holds the number of
// its last definition, which picks the probe that a use sets. For paths, one
// register adds up the weights of all branches taken. A definition notes that
// sum, and the amount added between the definition and a use identifies the
// path between them. Both methods take constant time.
//
// Most uses have only one definition, and share a probe that is set anyway.

#ifndef FEP_MUTATE_COVERAGE_PROBING_H
#define FEP_MUTATE_COVERAGE_PROBING_H

#include "mutate/coverage/FlowComponents.h"

namespace fep {

/// The calls of markers to run at each spot, separated by commas. The key is a
/// node's index and the spot at that node.
using SpotCode = std::map<std::pair<unsigned, Spot>, std::string>;

/// Numbers new probes from \p ProbeCount, and adds their witnesses to \p Out.
SpotCode planProbes(const Flow &Code, const FlowComponents &Found,
                    const Components &Named, const Tokens &Stream, Unit &Out,
                    unsigned &ProbeCount);

} // namespace fep

#endif
