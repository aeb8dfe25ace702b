// How far the FEPs from a sample are from those of the whole matrix.

#ifndef FEP_ANALYSIS_ADEQUACY_SAMPLEERROR_H
#define FEP_ANALYSIS_ADEQUACY_SAMPLEERROR_H

#include "analysis/adequacy/Estimate.h"

namespace fep {

struct SampleError {
  /// Of the statements that have an FEP in the whole matrix, those that have
  /// one in the sample, and those that have none.
  size_t Compared = 0;
  size_t Missed = 0;
  /// Those compared whose interval holds the whole matrix's FEP.
  size_t WithinInterval = 0;
  /// Absolute differences, or nothing if no statement is compared.
  std::optional<double> Mean;
  std::optional<double> Largest;
};

SampleError measureError(llvm::ArrayRef<Estimate> Sample,
                         llvm::ArrayRef<Estimate> Whole);

} // namespace fep

#endif
