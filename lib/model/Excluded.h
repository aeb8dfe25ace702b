// How many mutants a choice left out, and why.

#ifndef FEP_MODEL_EXCLUDED_H
#define FEP_MODEL_EXCLUDED_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

namespace fep {

/// A mutant is counted under the first of these that applies.
enum class Exclusion : uint8_t {
  File,
  Function,
  Lines,
  Comment,
  Sample,
  PerStatement,
  Limit,
};

/// As JSON and the store have them.
inline constexpr std::array ExclusionNames = {
    "file", "function", "lines", "comment", "sample", "per_statement", "limit"};

struct ExcludedCounts {
  std::array<uint64_t, ExclusionNames.size()> Items = {};

  uint64_t &operator[](Exclusion Why) {
    return Items[static_cast<size_t>(Why)];
  }
  uint64_t operator[](Exclusion Why) const {
    return Items[static_cast<size_t>(Why)];
  }
  uint64_t total() const {
    return std::accumulate(Items.begin(), Items.end(), uint64_t{0});
  }

  bool operator==(const ExcludedCounts &) const = default;
};

} // namespace fep

#endif
