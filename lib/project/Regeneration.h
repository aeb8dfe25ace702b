// A build may run measured code, as a generator of tables or of sources. A
// mutant there changes what is built, and so what the tests do.

#ifndef FEP_PROJECT_REGENERATION_H
#define FEP_PROJECT_REGENERATION_H

#include "project/TestRunner.h"
#include "project/Workspace.h"

namespace fep {

/// A test that builds again all that the build's own programs make, by the
/// commands \p Build. If that
/// comes out otherwise, it goes on to run the tests of \p Runners. So the
/// original executes only what the build does, and only mutants there cost a
/// build.
ListedTest regenerationTest(const Workspace &In,
                            llvm::ArrayRef<std::string> Build,
                            llvm::ArrayRef<std::string> Environment,
                            llvm::ArrayRef<TestRunner> Runners);

} // namespace fep

#endif
