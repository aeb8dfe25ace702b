// Writes matrices: a row for each test, and a column for each item. They are
// streamed, since one can take gigabytes. Any format but JSON means CSV.

#ifndef FEP_EXCHANGE_MATRIXOUTPUT_H
#define FEP_EXCHANGE_MATRIXOUTPUT_H

#include "store/Store.h"
#include "support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace fep {

/// A cell is `1` for a kill, `X` if the test does not execute the mutant's
/// statement, empty if it was not run, and otherwise `0`.
llvm::Error writeKills(llvm::raw_ostream &OS, Format As, StoreReader &Store);

/// Like `writeKills`, but a kill is `D` (different), `C` (crashed) or `T`
/// (timed out).
llvm::Error writeVerdicts(llvm::raw_ostream &OS, Format As, StoreReader &Store);

/// Like `writeVerdicts`, but with `B` for a bypassed mutant and `U` for an
/// uninfected one, in place of `0`.
llvm::Error writeOutcomes(llvm::raw_ostream &OS, Format As, StoreReader &Store);

llvm::Error writeCoverage(llvm::raw_ostream &OS, Format As, const Results &Run,
                          llvm::ArrayRef<ComponentRef> Columns);

llvm::Error writeFaults(llvm::raw_ostream &OS, Format As, const Results &Run);

} // namespace fep

#endif
