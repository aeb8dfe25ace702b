// Searches a run's survivors for equivalents and duplicates as they appear, and
// takes what it can from earlier runs.

#ifndef FEP_RUN_SURVIVORSEARCH_H
#define FEP_RUN_SURVIVORSEARCH_H

#include "equivalence/Search.h"
#include "reuse/KnownCells.h"
#include "run/Preparation.h"

namespace fep {

class SurvivorSearch {
public:
  SurvivorSearch(const MeasureRequest &Request, const Prepared &Ready,
                 const KnownCells &Known)
      : Request(Request), Ready(Ready), Known(Known) {}

  /// Returns the twins among \p Survivors, which are sorted and include those
  /// of all earlier calls. \p AreAll says that the run will find no more.
  Comparison compare(std::vector<size_t> Survivors, bool AreAll);
  void warnOfGaps() const;

private:
  const MeasureRequest &Request;
  const Prepared &Ready;
  const KnownCells &Known;
  std::optional<TwinSearch> Search;
};

} // namespace fep

#endif
