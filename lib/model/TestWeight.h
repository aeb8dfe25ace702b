// The weight that a line of a pool gives its test.

#ifndef FEP_MODEL_TESTWEIGHT_H
#define FEP_MODEL_TESTWEIGHT_H

#include "model/Test.h"

namespace fep {

/// A line may end with this and a number.
inline constexpr const char *WeightLabel = "# weight:";

inline std::optional<double> weightInPool(const Test &T) {
  double Weight = 0;
  if (!T.isFromPool() || llvm::StringRef(T.Line)
                             .rsplit(WeightLabel)
                             .second.trim()
                             .getAsDouble(Weight))
    return std::nullopt;
  return Weight;
}

} // namespace fep

#endif
