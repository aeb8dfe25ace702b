// Reduces a function's Flow to the graph that reports show. That graph has only
// statements and decisions, and each straight-line run of them is one node.

#ifndef FEP_MUTATE_COVERAGE_OUTLINE_H
#define FEP_MUTATE_COVERAGE_OUTLINE_H

#include "mutate/coverage/FlowComponents.h"

namespace fep {

FlowGraph outline(const Flow &Code, const FlowComponents &Found,
                  const Components &Named);

} // namespace fep

#endif
