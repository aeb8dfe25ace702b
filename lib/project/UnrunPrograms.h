// Finds the test programs of a Makefile that builds them and does not run them.

#ifndef FEP_PROJECT_UNRUNPROGRAMS_H
#define FEP_PROJECT_UNRUNPROGRAMS_H

#include "project/Runners.h"

namespace fep {

/// The paths, from the top of the copy, of the programs that fep's compiler has
/// built there.
std::vector<std::string> builtPrograms(const Workspace &In);

/// Makes a test of each built program whose path says that it is one. The
/// test's name is its command, such as `./test`.
FoundTests takeProgramsAsTests(const Workspace &In);

/// Whether \p Name is of the kind that `takeProgramsAsTests` gives. The name of
/// a target or of an Automake test never is.
bool namesUnrunProgram(llvm::StringRef Name);

} // namespace fep

#endif
