#include "analysis/adequacy/SampleError.h"

#include "llvm/ADT/STLExtras.h"
#include <cmath>

namespace fep {

SampleError measureError(llvm::ArrayRef<Estimate> Sample,
                         llvm::ArrayRef<Estimate> Whole) {
  SampleError Found;
  Spread Errors;
  for (const auto &[Part, All] : llvm::zip_equal(Sample, Whole)) {
    const std::optional<Fraction> Guess = Part.Fep;
    const std::optional<Fraction> Truth = All.Fep;
    if (Truth && Guess) {
      ++Found.Compared;
      Found.WithinInterval += Part.FepBounds.contains(Truth->value()) ? 1 : 0;
      Errors.add(std::abs(Guess->value() - Truth->value()));
    } else if (Truth) {
      ++Found.Missed;
    }
  }
  if (Found.Compared > 0) {
    Found.Mean = Errors.Sum / Errors.Count;
    Found.Largest = Errors.Most;
  }
  return Found;
}

} // namespace fep
