// Finds what MC/DC asks of a function's whole decisions, and plans the markers
// that record it.
//
// A register numbers the way by which each condition was reached, as Ball and
// Larus number paths. One probe at the end then tells the evaluation, and with
// it the conditions that were not masked. Where only one way leads to a
// condition, as in a plain chain of `&&`, a branch's probe says all.
//
// A decision with too many evaluations has a register for each condition
// instead, which holds the condition's value until something masks it.

#ifndef FEP_MUTATE_COVERAGE_MCDC_H
#define FEP_MUTATE_COVERAGE_MCDC_H

#include "mutate/coverage/FlowComponents.h"
#include "mutate/coverage/ProbePlan.h"

namespace fep {

/// Adds the whole decisions, conditions and evaluations of \p Code to \p Out.
void planMcdc(const Flow &Code, const FlowComponents &Found,
              const Tokens &Stream, Unit &Out, ProbePlan &Plan);

} // namespace fep

#endif
