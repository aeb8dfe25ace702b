// What a run takes from the runs before it.

#ifndef FEP_RUN_PRIORRUNS_H
#define FEP_RUN_PRIORRUNS_H

#include "reuse/KnownCells.h"
#include "run/Preparation.h"

namespace fep {

class PriorRuns {
public:
  /// \p Ready has been built, and no test has run.
  PriorRuns(const MeasureRequest &Request, Prepared &Ready);

  /// If nothing at all has changed, makes the last run this one, and says so.
  llvm::Expected<bool> renewLast();
  /// Otherwise, once the tests have their histories: completes the origin, and
  /// finds the cells that are known.
  KnownCells gather();

  CurrentInputs Now;

private:
  const MeasureRequest &Request;
  Prepared &Ready;
  std::unique_ptr<StoreReader> Last;
};

} // namespace fep

#endif
