// Turns the rows of a store's matrix into columns of bits.
//
// The whole matrix is never in memory. One pass finds the columns that are
// equal, by their digests, and a second gathers one column of each kind.

#ifndef FEP_RESULTS_MUTANTCOLUMNS_H
#define FEP_RESULTS_MUTANTCOLUMNS_H

#include "analysis/suite/SharedBits.h"
#include "store/Store.h"

namespace fep {

/// For each mutant, a bit for each test.
using MutantColumns = std::vector<SharedBits>;

/// The columns for each of \p Leasts. A test's bit is set if its verdict on the
/// mutant is that one or higher.
llvm::Expected<std::vector<MutantColumns>>
readMutantColumns(StoreReader &Store, llvm::ArrayRef<Verdict> Leasts);

} // namespace fep

#endif
