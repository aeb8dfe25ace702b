// Finds the tests of a built project, by asking or watching its test runner.
// JsonRunners.cpp does so for CTest and Meson, and MakeTrace.cpp for `make`.
//
// To add a runner, write a function like `findCTests` and declare it here. It
// returns a `TestRunner` (TestRunner.h) with a direct command for each test,
// the runner's whole command, and a way to run only some tests. Then make it
// the `FindTests` of a build system, in BuildSystems.cpp. lib/run needs no
// change.
//
// A framework whose cases lie within one test program, such as GoogleTest, is
// not a runner. See runtime/frameworks and lib/run/ProjectCases.cpp for those.

#ifndef FEP_PROJECT_RUNNERS_H
#define FEP_PROJECT_RUNNERS_H

#include "project/TestPresets.h"
#include "project/TestRunner.h"
#include "project/Workspace.h"

namespace fep {

struct FoundTests {
  /// At this stage, the folder of each test is an absolute path.
  std::vector<TestRunner> Runners;
  /// Commands to run after the build, which bring the tests' programs up to
  /// date and run no test.
  std::vector<std::string> Refresh = {};
  /// The targets of `make` whose recipes are tests: by make's names, and as
  /// absolute paths. See `MakeTests`.
  std::vector<std::string> Targets = {}, TargetPaths = {};
  /// While the tests were being found, measured code generated a part of the
  /// build.
  bool Generates = false;
  /// No test is built by the recipe that runs it.
  bool BuildsApart = true;

  bool hasTests() const;
};

/// A test that runs \p Words in \p Folder. The first word is the program, which
/// is looked up as a shell in that folder would.
Test makeTest(std::string Name, llvm::ArrayRef<std::string> Words,
              const std::string &Folder);
/// A test that runs the shell command \p Line in \p Folder. A simple command is
/// started with no shell, so that the engines that split can serve it. \p Shell
/// may have arguments.
Test makeShellTest(std::string Name, const std::string &Line,
                   const std::string &Folder,
                   const std::string &Shell = "/bin/sh");
/// Given the whole \p Environment that a test had, returns the variables that
/// its runner set.
std::vector<std::string> ownVariables(std::vector<std::string> Environment);

/// Returns \p Last, changed to run the tests \p Earlier first, for the files
/// that they leave. Their results are ignored here, since each is also a test
/// of its own.
Test runAfter(llvm::ArrayRef<const Test *> Earlier, Test Last);

/// Lists CTest's tests. \p Build is the absolute path of the build folder. If
/// that is fep's own, \p Built has the targets that are up to date there, and
/// prerequisites may run there once; see Prerequisites.h.
llvm::Expected<FoundTests>
findCTests(const Workspace &In, const std::string &Build,
           const std::optional<std::vector<std::string>> &Built = {},
           const TestPreset &Preset = {});
/// The CMake targets of the programs that CTest's tests name, which the target
/// `all` may leave out. CMake must have been asked for its code model when it
/// was configured.
llvm::Expected<std::vector<std::string>>
targetsOfCTests(const Workspace &In, const std::string &Build);
/// Lists Meson's tests. \p Build is the absolute path of the build folder.
llvm::Expected<FoundTests> findMesonTests(const Workspace &In,
                                          const std::string &Build);

/// Runs \p Command, a call of `make`, and finds the tests among its recipes:
/// the tests of Automake's harness, and each target that runs a measured
/// program. What the tests write is undone.
llvm::Expected<FoundTests> traceMake(const Workspace &In,
                                     const std::string &Command);

/// Whether \p Command is one call of `make`, with no shell operator.
bool isMake(llvm::StringRef Command);
/// Returns the call of `make` \p Command, changed to skip the recipes of
/// \p Targets.
std::string withoutTargets(const Workspace &In, const std::string &Command,
                           llvm::ArrayRef<std::string> Targets);

} // namespace fep

#endif
