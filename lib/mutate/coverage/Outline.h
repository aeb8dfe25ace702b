// A function's graph for people: its statements and decisions, with each run of
// them that has no choice in one node.

#ifndef FEP_MUTATE_COVERAGE_OUTLINE_H
#define FEP_MUTATE_COVERAGE_OUTLINE_H

#include "mutate/coverage/FlowComponents.h"

namespace fep {

FlowGraph outline(const Flow &Code, const FlowComponents &Found,
                  const Components &Named);

} // namespace fep

#endif
