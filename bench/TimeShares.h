// Where the workers of a run spent their time.
//
// The store has the time of each test, and not of each engine. So where several
// engines served one test, its time is divided by their numbers of runs.

#ifndef FEP_BENCH_TIMESHARES_H
#define FEP_BENCH_TIMESHARES_H

#include "model/Results.h"
#include "support/Table.h"

namespace fep {

/// A row for each engine that decided a cell.
Table sharesByEngine(const Results &Run);

/// A row for each reason for which the first engine passed cells on, the
/// costliest first.
Table sharesByReason(const Results &Run);

} // namespace fep

#endif
