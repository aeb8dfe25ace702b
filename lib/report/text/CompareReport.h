// What `fep compare` prints.

#ifndef FEP_REPORT_TEXT_COMPAREREPORT_H
#define FEP_REPORT_TEXT_COMPAREREPORT_H

#include "results/ScoredRun.h"
#include "support/Format.h"

namespace fep {

/// Prints how \p Now differs from the earlier run \p Then. Text lists at most
/// \p Limit mutants for each kind of change; JSON and CSV list all.
void printComparison(const ScoredRun &Then, const ScoredRun &Now, size_t Limit,
                     Format As);

} // namespace fep

#endif
