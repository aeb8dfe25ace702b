// Writes matrices: a row for each test, and a column for each item. They are
// streamed, since one can take gigabytes. Any format but JSON means CSV.

#ifndef FEP_EXCHANGE_MATRIXOUTPUT_H
#define FEP_EXCHANGE_MATRIXOUTPUT_H

#include "store/Store.h"
#include "support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace fep {

/// Cells are `1`, `0`, `X`, or empty where they were not run.
llvm::Error writeKills(llvm::raw_ostream &OS, Format As, StoreReader &Store);

/// The same, with `D`, `C` or `T` for `1`.
llvm::Error writeVerdicts(llvm::raw_ostream &OS, Format As, StoreReader &Store);

/// The same, with `B` for a bypassed mutant and `U` for an uninfected one.
llvm::Error writeOutcomes(llvm::raw_ostream &OS, Format As, StoreReader &Store);

llvm::Error writeCoverage(llvm::raw_ostream &OS, Format As, const Results &Run,
                          llvm::ArrayRef<ComponentRef> Columns);

llvm::Error writeFaults(llvm::raw_ostream &OS, Format As, const Results &Run);

} // namespace fep

#endif
