// Reads a table that gives each test a cost or a time.

#ifndef FEP_EXCHANGE_COSTS_H
#define FEP_EXCHANGE_COSTS_H

#include "exchange/MatrixInput.h"

namespace fep {

/// Which column to read if a table has both costs and seconds.
enum class CostColumn : uint8_t { Cost, Seconds };

/// Returns a cost for each test in \p Known. Fails if a test in \p Needed has
/// none. The table may have other columns too, in any order.
llvm::Expected<std::vector<double>> readCosts(const std::string &Path,
                                              CostColumn Preferred,
                                              const TestNames &Known,
                                              const llvm::BitVector &Needed);

} // namespace fep

#endif
