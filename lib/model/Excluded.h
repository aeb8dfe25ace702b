// How many mutants a choice left out, and why.

#ifndef FEP_MODEL_EXCLUDED_H
#define FEP_MODEL_EXCLUDED_H

#include "support/Counts.h"

namespace fep {

/// A mutant is counted under the first of these that applies.
enum class Exclusion : uint8_t {
  File,
  Function,
  Lines,
  Comment,
  Kind,
  Call,
  Sample,
  PerStatement,
  Limit,
};

inline constexpr std::array ExclusionNames = {
    "file", "function", "lines",         "comment", "kind",
    "call", "sample",   "per_statement", "limit"};

using ExcludedCounts = CountsBy<Exclusion, ExclusionNames>;

} // namespace fep

#endif
