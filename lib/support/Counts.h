// A count for each value of an enumeration.

#ifndef FEP_SUPPORT_COUNTS_H
#define FEP_SUPPORT_COUNTS_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

namespace fep {

/// \p Names holds the name of each value of \p Key, as JSON and the store spell
/// it.
template <typename Key, const auto &Names> struct CountsBy {
  std::array<uint64_t, Names.size()> Items = {};

  uint64_t &operator[](Key K) { return Items[static_cast<size_t>(K)]; }
  uint64_t operator[](Key K) const { return Items[static_cast<size_t>(K)]; }
  uint64_t total() const {
    return std::accumulate(Items.begin(), Items.end(), uint64_t{0});
  }
  void operator+=(const CountsBy &Other) {
    for (size_t I = 0; I < Items.size(); ++I)
      Items[I] += Other.Items[I];
  }

  bool operator==(const CountsBy &) const = default;
};

} // namespace fep

#endif
