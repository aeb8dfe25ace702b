// A project's tests name the files of their build by absolute paths.

#ifndef FEP_SANDBOX_RELOCATE_H
#define FEP_SANDBOX_RELOCATE_H

#include "model/Test.h"

namespace fep {

/// Has the command, arguments and environment of \p T name the folder \p To in
/// place of \p From. A pool's test stays as it is, since it may print them.
void relocate(Test &T, llvm::StringRef From, llvm::StringRef To);

} // namespace fep

#endif
