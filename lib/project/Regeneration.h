// Makes a test of the build itself. A build may run measured code, such as a
// generator of tables or of sources. A mutant there changes what is built, and
// so what the tests do.

#ifndef FEP_PROJECT_REGENERATION_H
#define FEP_PROJECT_REGENERATION_H

#include "model/Test.h"
#include "project/Workspace.h"

namespace fep {

/// Returns two tests that run the commands \p Build again. The first, which is
/// cheaper, remakes only what the build's own programs make. The second remakes
/// everything.
///
/// After the build, each test runs its arguments as shell commands, but only if
/// `FEP_HAS_MUTANT` is 1. So the test's history holds only what the build
/// executes, and only the mutants in that code cost a build.
std::vector<Test> regenerationTests(const Workspace &In,
                                    llvm::ArrayRef<std::string> Build);

/// A shell command that runs \p T, to be an argument of a test from
/// `regenerationTests`. \p T must be one that passes by exiting with 0.
std::string asShellCommand(const Test &T, const std::string &WorkFolder);

} // namespace fep

#endif
