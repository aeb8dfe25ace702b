// Points a project's test at a copy of its build. Such a test names the files
// of its build by absolute paths.

#ifndef FEP_SANDBOX_RELOCATE_H
#define FEP_SANDBOX_RELOCATE_H

#include "model/Test.h"

namespace fep {

/// Replaces the folder \p From by \p To in the command, arguments and
/// environment of \p T. A pool's test stays as it is, since it may print its
/// arguments.
void relocate(Test &T, llvm::StringRef From, llvm::StringRef To);

} // namespace fep

#endif
