// A build may run measured code, as a generator of tables or of sources. A
// mutant there changes what is built, and so what the tests do.

#ifndef FEP_PROJECT_REGENERATION_H
#define FEP_PROJECT_REGENERATION_H

#include "model/Test.h"
#include "project/Workspace.h"

namespace fep {

/// Tests that run the commands \p Build again, the cheaper first: for what the
/// build's own programs make, and for all. Then each runs its arguments as
/// shell commands, but only if `FEP_HAS_MUTANT` is 1. So the original executes
/// only what the build does, and only the mutants there cost a build.
std::vector<Test> regenerationTests(const Workspace &In,
                                    llvm::ArrayRef<std::string> Build);

/// An argument for such a test, which runs \p T. It must pass by exiting with
/// 0.
std::string asShellCommand(const Test &T, const std::string &WorkFolder);

} // namespace fep

#endif
