// FEPs that were estimated elsewhere, and that a study uses in place of fep's
// own.

#ifndef FEP_ANALYSIS_ADEQUACY_FEPCOLUMN_H
#define FEP_ANALYSIS_ADEQUACY_FEPCOLUMN_H

#include "analysis/adequacy/HitNumber.h"
#include <string>
#include <vector>

namespace fep {

/// The FEPs that one method gives.
struct FepColumn {
  struct Row {
    /// An index into the statements that the table was read for.
    unsigned Statement;
    Fraction Fep;
    /// If there are any, the hit number is that of this mixture.
    std::vector<WeightedChance> Mixture = {};
  };

  std::string Method;
  /// Several rows may be for one statement.
  std::vector<Row> Rows = {};
};

} // namespace fep

#endif
