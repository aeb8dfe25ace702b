// Takes from earlier runs what is still good: the whole last run if nothing has
// changed, or else single cells. lib/reuse decides what is still good.

#ifndef FEP_RUN_PRIORRUNS_H
#define FEP_RUN_PRIORRUNS_H

#include "reuse/KnownCells.h"
#include "run/Preparation.h"

namespace fep {

class PriorRuns {
public:
  /// Call this after \p Ready has been built, and before any test runs.
  PriorRuns(const MeasureRequest &Request, Prepared &Ready);

  /// If nothing at all has changed, stores the last run as this one. Returns
  /// whether it did.
  llvm::Expected<bool> renewLast();
  /// Finds the cells that earlier runs have decided, and completes the run's
  /// provenance. Call this once the tests have been surveyed.
  KnownCells gather();

  CurrentInputs Current;

private:
  const MeasureRequest &Request;
  Prepared &Ready;
  std::unique_ptr<StoreReader> Last;
};

} // namespace fep

#endif
