// Chooses suites of each kind with no knowledge of the real faults, and then
// scores the suites on those faults.

#ifndef FEP_BENCH_SUITES_TRIALS_H
#define FEP_BENCH_SUITES_TRIALS_H

#include "support/Table.h"
#include "llvm/Support/Error.h"

namespace fep {

/// A row for each kind of suite, with its means over the seeds from 0 to \p
/// Seeds - 1. If \p Sizes is empty, the sizes are those of the FEPC suites at
/// the thesis's confidences.
llvm::Expected<Table> trySuites(const std::string &Store,
                                llvm::ArrayRef<size_t> Sizes, unsigned Seeds);

} // namespace fep

#endif
