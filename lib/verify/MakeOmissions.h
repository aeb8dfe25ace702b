// Has `make` pass over some tests, for which it has no option of its own.

#ifndef FEP_VERIFY_MAKEOMISSIONS_H
#define FEP_VERIFY_MAKEOMISSIONS_H

#include "verify/ProjectCopy.h"

namespace fep {

/// Prepares \p Copy so that the tests \p Names count as passed without running.
/// Each name is the path of a target, of a program that a recipe runs, or of an
/// Automake test. Returns the `NAME=value` entry that `make` needs in its
/// environment for this.
llvm::Expected<std::string> omitFromMake(const ProjectCopy &Copy,
                                         llvm::ArrayRef<std::string> Names);

/// The paths that Automake may choose for a test's file with this \p Extension,
/// such as its log. \p Path is the test's path. There can be two, since
/// Automake drops the test's own extension if the project has declared it.
std::vector<std::string> automakeFiles(const std::string &Path,
                                       const char *Extension);

} // namespace fep

#endif
