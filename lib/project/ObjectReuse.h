// Spares a Makefile's build the compilations that would change nothing.
//
// A Makefile written by hand may not know which files include a header, nor
// which programs link a library. So after an edit, all source files are made to
// look new, and make runs every recipe again. A script in front of the compiler
// then keeps each object whose command, source and headers are as they were.

#ifndef FEP_PROJECT_OBJECTREUSE_H
#define FEP_PROJECT_OBJECTREUSE_H

#include "project/Workspace.h"

namespace fep {

/// Installs the script in \p In, and puts it in front of the words \p Compiler.
/// If \p StartsAnew, the script forgets all objects. That is needed after a new
/// file, which may hide a header.
llvm::Expected<std::vector<std::string>>
reusingObjects(const Workspace &In, std::vector<std::string> Compiler,
               bool StartsAnew);

} // namespace fep

#endif
