// Dynamic impact analysis, after Goradia: estimates how likely an error in a
// statement is to reach the output, from one traced run of each test and with
// no mutants. docs/estimates.md gives the method.

#ifndef FEP_IMPACT_IMPACTANALYSIS_H
#define FEP_IMPACT_IMPACTANALYSIS_H

#include "results/Estimates.h"

namespace fep {

llvm::Expected<EstimateResult> estimateImpact(const EstimateRequest &Asked,
                                              const std::string &Store,
                                              unsigned Jobs);

} // namespace fep

#endif
