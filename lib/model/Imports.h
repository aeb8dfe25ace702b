// Tells how much imported results can say.

#ifndef FEP_MODEL_IMPORTS_H
#define FEP_MODEL_IMPORTS_H

#include "model/Results.h"

namespace fep {

/// Whether \p Run was imported from matrices, and not from a whole bundle. Such
/// results say nothing of infection, and may have any one kind of component
/// without the others.
inline bool hasOnlyMatrices(const Results &Run) {
  return Run.isImported() && Run.Subject.Files.empty();
}

} // namespace fep

#endif
