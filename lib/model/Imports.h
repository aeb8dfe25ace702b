// What imported results lack.

#ifndef FEP_MODEL_IMPORTS_H
#define FEP_MODEL_IMPORTS_H

#include "model/Results.h"

namespace fep {

/// They were made of matrices, and not of a whole bundle. They tell nothing of
/// infection, and may have any kind of component without the others.
inline bool hasOnlyMatrices(const Results &Run) {
  return Run.isImported() && Run.Subject.Files.empty();
}

} // namespace fep

#endif
