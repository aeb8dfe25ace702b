// Reads a table that gives tests, mutants or operators their weights.

#ifndef FEP_EXCHANGE_WEIGHTTABLE_H
#define FEP_EXCHANGE_WEIGHTTABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fep {

inline constexpr double MostWeight = 1e15;

/// Returns a weight for each of \p Names, which may repeat. The table has the
/// columns \p Noun and \p Title. What it does not name weighs 1.
llvm::Expected<std::vector<double>>
readWeights(const std::string &Path, const std::string &Noun,
            llvm::ArrayRef<std::string> Names,
            const std::string &Title = "weight");

} // namespace fep

#endif
