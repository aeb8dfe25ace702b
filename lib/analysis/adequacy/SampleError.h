// How far the FEPs from a sample are from those of the whole matrix.

#ifndef FEP_ANALYSIS_ADEQUACY_SAMPLEERROR_H
#define FEP_ANALYSIS_ADEQUACY_SAMPLEERROR_H

#include "analysis/adequacy/Estimate.h"

namespace fep {

struct SampleError {
  /// Among the statements that have an FEP in the whole matrix: how many have
  /// one in the sample too, and how many have none there.
  size_t Compared = 0;
  size_t Missed = 0;
  /// How many compared statements have an interval, in the sample, that holds
  /// the whole matrix's FEP.
  size_t WithinInterval = 0;
  /// The mean and the largest absolute difference between the two FEPs. Both
  /// are missing if no statement is compared.
  std::optional<double> Mean;
  std::optional<double> Largest;
};

SampleError measureError(llvm::ArrayRef<Estimate> Sample,
                         llvm::ArrayRef<Estimate> Whole);

} // namespace fep

#endif
