// Runs once, in the workspace, the tests that only prepare others: a step of
// the build, say, or a fixture that writes input files. No mutant can change
// what they do. The tests that need them can then start with no shell.
//
// A prerequisite qualifies if it passes, runs no measured code and leaves no
// process. The project's own runner will run it again, so a second run must
// pass too, and leave the same files. What any other has done is undone.

#ifndef FEP_PROJECT_PREREQUISITES_H
#define FEP_PROJECT_PREREQUISITES_H

#include "model/Test.h"
#include "project/Workspace.h"

namespace fep {

struct Prerequisite {
  /// It must be one that passes by exiting with 0.
  Test Command;
  /// Its own prerequisites, as indices of earlier ones.
  std::vector<size_t> Needs;
  /// Its work is done, and its files are in the workspace.
  bool IsDone = false;
};

/// Runs those of \p All that are not done, and sets `IsDone` where it can.
llvm::Error runOnce(const Workspace &In,
                    llvm::MutableArrayRef<Prerequisite> All);

} // namespace fep

#endif
