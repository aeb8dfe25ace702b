// Has `make` pass over some tests, for which it has no option of its own.

#ifndef FEP_VERIFY_MAKEOMISSIONS_H
#define FEP_VERIFY_MAKEOMISSIONS_H

#include "verify/ProjectCopy.h"

namespace fep {

/// Each of \p Names is the path of a target, of a program that a recipe runs,
/// or of a test of Automake's. Returns the variable with which every `make` in
/// \p Copy takes them for passed.
llvm::Expected<std::string> omitFromMake(const ProjectCopy &Copy,
                                         llvm::ArrayRef<std::string> Names);

/// The paths that Automake may give the file of this \p Extension for the test
/// at \p Path. It drops the extensions that the project has declared.
std::vector<std::string> automakeFiles(const std::string &Path,
                                       const char *Extension);

} // namespace fep

#endif
