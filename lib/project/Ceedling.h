// Builds and lists the tests of a project that uses Ceedling, the build tool of
// the framework Unity. Ceedling makes one program of each file of tests.

#ifndef FEP_PROJECT_CEEDLING_H
#define FEP_PROJECT_CEEDLING_H

#include "project/Runners.h"

namespace fep {

/// The shell command that has Ceedling do \p Tasks, such as `test:all`.
std::string ceedlingCommand(const Layout &Where,
                            llvm::ArrayRef<std::string> Tasks);

/// Lists the programs that Ceedling has built. Each test has the name by which
/// the task `test:NAME` runs it.
llvm::Expected<FoundTests> findCeedlingTests(const Workspace &In);

} // namespace fep

#endif
