// Makes suites of each kind without the faults, and then scores them on those.

#ifndef FEP_BENCH_SUITES_TRIALS_H
#define FEP_BENCH_SUITES_TRIALS_H

#include "support/Table.h"
#include "llvm/Support/Error.h"

namespace fep {

/// A row for each kind of suite, with its means over the seeds below \p Seeds.
/// With no \p Sizes, those are the FEPC suites' at the thesis's confidences.
llvm::Expected<Table> trySuites(const std::string &Store,
                                llvm::ArrayRef<size_t> Sizes, unsigned Seeds);

} // namespace fep

#endif
