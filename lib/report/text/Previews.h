// What `fep run --mutant` and `fep run --dry-run` print. No store holds their
// results.

#ifndef FEP_REPORT_TEXT_PREVIEWS_H
#define FEP_REPORT_TEXT_PREVIEWS_H

#include "run/Measure.h"
#include "support/Format.h"

namespace fep {

void printTried(const TriedMutant &Tried, Format As);
void printForecast(const Forecast &Cost, Format As);

} // namespace fep

#endif
