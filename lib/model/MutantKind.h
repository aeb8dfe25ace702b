// The kinds of mutant that an ordinary assertion seldom kills. docs/reports.md
// says how each kind is recognized.

#ifndef FEP_MODEL_MUTANTKIND_H
#define FEP_MODEL_MUTANTKIND_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace fep {

/// The store keeps these numbers.
enum class MutantKind : uint8_t {
  None,
  Memory,
  AllocationFailure,
  Assert,
  Logging,
  Errno,
  ZeroFill
};

inline constexpr std::array MutantKindNames = {
    "none",    "memory", "allocation-failure", "assert",
    "logging", "errno",  "zero-fill"};

constexpr const char *name(MutantKind Kind) {
  return MutantKindNames[static_cast<size_t>(Kind)];
}

} // namespace fep

#endif
