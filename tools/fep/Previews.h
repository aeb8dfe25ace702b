// The results of `fep run --mutant` and `--dry-run`, which no store holds.

#ifndef FEP_FEP_PREVIEWS_H
#define FEP_FEP_PREVIEWS_H

#include "run/Measure.h"
#include "support/Format.h"

namespace fep {

void printTried(const TriedMutant &Tried, Format As);
void printForecast(const Forecast &Cost, Format As);

} // namespace fep

#endif
