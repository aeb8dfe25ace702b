// Finds the programs of a build that play scenarios, and how to start them.

#ifndef FEP_GENERATE_PATCH_TESTPROGRAMS_H
#define FEP_GENERATE_PATCH_TESTPROGRAMS_H

#include "generate/scenario/Take.h"
#include "model/Test.h"

namespace fep {

struct TestProgram {
  /// Relative to the workspace. That is the same in each copy of the project.
  std::string Path;
  /// The numbers of the scenarios that it plays. No other program has them.
  std::vector<uint32_t> Scenarios = {};
  /// The test of the project that starts just this program, if there is one.
  std::optional<Test> Listed = {};
  /// The folders of the workspace that have shared libraries, as `Path` is
  /// given.
  std::vector<std::string> LibraryFolders = {};

  /// The folder and the environment for a run of the program that was built in
  /// the workspace \p Root. It has no executable.
  TestCommand startIn(const std::string &Root) const;
};

/// \p Tests are those of the project, as it is built in \p Root.
std::vector<TestProgram> findTestPrograms(const std::string &Root,
                                          llvm::ArrayRef<Test> Tests,
                                          const Repertoire &All);

} // namespace fep

#endif
