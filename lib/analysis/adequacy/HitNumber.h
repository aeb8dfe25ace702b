// How many tests must execute a statement before a fault in it is likely to
// show (Chen, chapter 3).
//
// The result is exact. Floating point is not enough: at confidence 0.91 an FEP
// of 0.7 needs 2 tests, and rounding up a quotient of logarithms gives 3.

#ifndef FEP_ANALYSIS_ADEQUACY_HITNUMBER_H
#define FEP_ANALYSIS_ADEQUACY_HITNUMBER_H

#include "analysis/adequacy/Interval.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace fep {

/// A probability, not necessarily in lowest terms.
struct Fraction {
  uint64_t Numerator = 0;
  uint64_t Denominator = 1;

  double value() const {
    return static_cast<double>(Numerator) / static_cast<double>(Denominator);
  }
  bool operator==(const Fraction &) const = default;
};

inline constexpr Fraction DefaultConfidence = {95, 100};

/// Reads a decimal strictly between 0 and 1, of up to 18 places.
std::optional<Fraction> parseConfidence(llvm::StringRef Text);

/// The least n with (1 - Fep)^n <= 1 - Confidence, or 1 where \p Fep is 0 or 1.
uint64_t hitNumber(Fraction Fep, Fraction Confidence);

/// The chance that a test exposes one kind of fault, and how common that kind
/// is.
struct WeightedChance {
  double Chance = 0;
  double Weight = 1;
};

/// The least n with which the weighted mean of (1 - chance)^n is at most 1 -
/// Confidence. Nothing if a chance of 0 rules that out. This one is computed in
/// doubles.
std::optional<uint64_t>
hitNumberOfMixture(llvm::ArrayRef<WeightedChance> Faults, Fraction Confidence);

struct HitInterval {
  uint64_t Low = 1;
  /// Missing if the FEP may be 0, since no number of tests is then known to be
  /// enough.
  std::optional<uint64_t> High;
};

/// The hit numbers at the ends of an interval of \p Fep.
HitInterval hitInterval(Interval Fep, Fraction Confidence);

} // namespace fep

#endif
