// What `fep estimate` prints.

#ifndef FEP_REPORT_TEXT_ESTIMATEREPORT_H
#define FEP_REPORT_TEXT_ESTIMATEREPORT_H

#include "results/Estimates.h"
#include "support/Format.h"

namespace fep {

void printEstimates(const EstimateResult &R, Format As);

} // namespace fep

#endif
