// Finds a built project's tests, in the terms of the runner that it has.

#ifndef FEP_PROJECT_RUNNERS_H
#define FEP_PROJECT_RUNNERS_H

#include "project/TestRunner.h"
#include "project/Workspace.h"

namespace fep {

struct FoundTests {
  /// The folders of their tests are absolute.
  std::vector<TestRunner> Runners;
  /// Commands that bring what the tests run up to date after the build, and run
  /// no test.
  std::vector<std::string> Refresh = {};
  /// The targets of `make` whose recipes are tests: as it names them, and as
  /// absolute paths.
  std::vector<std::string> Targets = {}, TargetPaths = {};
  /// While they were found, measured code made a part of the build.
  bool Generates = false;
  /// No test is built by the recipe that runs it.
  bool BuildsApart = true;

  bool hasTests() const;
};

/// \p Words start with a program, which is looked up as a shell in \p Folder
/// would.
Test makeTest(std::string Name, llvm::ArrayRef<std::string> Words,
              const std::string &Folder);
/// Runs \p Line with no shell if it needs none, so that the test can be split.
/// \p Shell may have arguments.
Test makeShellTest(std::string Name, const std::string &Line,
                   const std::string &Folder,
                   const std::string &Shell = "/bin/sh");
/// Of all that a test had in its \p Environment, the part that its runner set.
std::vector<std::string> ownVariables(std::vector<std::string> Environment);

/// \p Last, made to run \p Earlier first for the files that they leave. Those
/// are tests of their own too, and are judged there.
Test runAfter(llvm::ArrayRef<const Test *> Earlier, Test Last);

/// \p Build is the absolute path of the build folder.
llvm::Expected<FoundTests> findCTests(const Workspace &In,
                                      const std::string &Build);
/// The programs that CTest's tests name, which `all` may leave out. CMake must
/// have been asked for its code model.
llvm::Expected<std::vector<std::string>>
targetsOfCTests(const Workspace &In, const std::string &Build);
llvm::Expected<FoundTests> findMesonTests(const Workspace &In,
                                          const std::string &Build);

/// Runs \p Command, a call of `make`, and finds the tests among what that does:
/// those of Automake's harness, and each target that runs a measured program.
/// What they write is undone.
llvm::Expected<FoundTests> traceMake(const Workspace &In,
                                     const std::string &Command);

/// \p Command is a call of `make`, and no more.
bool isMake(llvm::StringRef Command);
/// Such a command, made to leave out the recipes of \p Targets.
std::string withoutTargets(const Workspace &In, const std::string &Command,
                           llvm::ArrayRef<std::string> Targets);

} // namespace fep

#endif
