// Has `make` pass over the tests that are only some lines of a recipe.

#ifndef FEP_VERIFY_OMITTEDLINES_H
#define FEP_VERIFY_OMITTEDLINES_H

#include "verify/ProjectCopy.h"

namespace fep {

/// Prepares \p Copy so that the lines of the stored tests \p Omitted pass
/// without running, unless another test has them too. Returns the path of a
/// makefile that make must read first.
llvm::Expected<std::string> omitLines(const ProjectCopy &Copy,
                                      const Results &Stored,
                                      const std::set<size_t> &Omitted);

} // namespace fep

#endif
