// Finds the tests among the calls that `make` made of its shell. MakeTrace.cpp
// records those calls.
//
// A recipe is a test if it runs measured code, or works on a file that a test
// left. Every run starts from the build's files. So a test first repeats the
// earlier tests whose files it needs.

#ifndef FEP_PROJECT_MAKETESTS_H
#define FEP_PROJECT_MAKETESTS_H

#include "project/Checkpoint.h"
#include "project/TestRunner.h"
#include "project/Workspace.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep {

/// One call of make's shell.
struct ShellCall {
  /// The path of the trace file that holds the call's folder, target,
  /// prerequisites and arguments.
  std::string Words;
  std::string Folder, Target;
  /// The target's prerequisites, with spaces between.
  std::string Needs;
  std::vector<std::string> Arguments, Environment;
  /// The names of the files that the call wrote, without their folders.
  std::vector<std::string> Wrote;
  /// When the call began and ended. Each file that it wrote is dated after
  /// `Start`. `End` is zero if the call was stopped.
  FileTime Start = 0, End = 0;
  /// Whether the call ran code that fep compiled, and whether some of that code
  /// is measured.
  bool RanProgram = false, RanMeasuredCode = false;
  /// Whether the call ran the compiler, and whether it ran a nested `make`.
  bool Compiled = false, Recursed = false;
  bool Failed = false;
  /// The call failed, but our shell reported success, so that make would go on
  /// to the later tests.
  bool Forgiven = false;
  /// The call's target existed as a file when the call ended.
  bool MadeFile = false;
  /// The project's test command passes even if this call fails.
  bool IsIgnored = false;

  /// The id of the make process that made the call.
  std::string Make = {};
  /// The call added a file to a folder, or removed one.
  bool ChangedFolder = false;
  /// fep stopped the call for being slow.
  bool WasStopped = false;
  /// The call was stopped, or failed after another was. Our shell reported
  /// success.
  bool IsExcused = false;

  /// The text by which trace-shell.sh recognizes this line of a recipe.
  std::string key() const;
  bool builds() const { return Compiled || Recursed; }

  bool isRecipeLine() const {
    return Arguments.size() >= 2 && Arguments[0].starts_with("-") &&
           !Target.empty();
  }
  /// The line of Automake's harness that calls the driver for a test.
  bool isOfHarness() const;
  /// The argument that follows the option \p Name, or "". This is for the
  /// options of Automake's test driver.
  std::string option(llvm::StringRef Name) const;
};

/// The innermost of \p Calls that was under way at \p Time, or null.
const ShellCall *callAt(llvm::ArrayRef<ShellCall> Calls, FileTime Time);

/// A target of the Makefile whose recipe runs a test.
struct TestTarget {
  std::string Folder, Name;
  /// The target is the log of a test in Automake's harness.
  bool IsOfAutomake = false;
  /// The lines of the recipe that belong to the test, as `ShellCall::key` gives
  /// them.
  std::vector<std::string> Lines;

  void serialize(auto &Archive) { Archive(Folder, Name, IsOfAutomake, Lines); }
};

struct MakeTests {
  std::vector<ListedTest> Tests;
  /// For each of `Tests`, the targets of the tests that it needs, and last its
  /// own.
  std::vector<std::vector<TestTarget>> TargetsOfTests;
  /// The calls that `Tests` are made of.
  std::vector<const ShellCall *> Calls;
  /// `Targets` has make's names of the targets whose recipes are tests, or tidy
  /// up after tests. `TargetPaths` has the absolute paths of those that are
  /// tests.
  std::vector<std::string> Targets, TargetPaths;
  /// The files that make built for the tests, and then deleted as intermediate.
  std::vector<std::string> Deleted;
  bool HasAutomakeTests = false;
  /// Some recipe ran measured code to generate a part of the build.
  bool Generates = false;
  /// No test is built by the recipe that runs it.
  bool BuildsApart = true;
  /// A recipe that generates a part of the build has an excused line.
  bool BuildIsCutShort = false;
  /// The `Words` of the lines at which make gave up on a test.
  std::vector<std::string> Stops;
};

/// Gives the `SHELL` of the Makefile in a folder.
using ShellLookup = llvm::function_ref<std::string(const std::string &Folder)>;

/// Finds the tests among \p Calls, which must be in the order in which they
/// started. Each test is named by a path relative to \p In's sources.
MakeTests testsAmong(llvm::ArrayRef<ShellCall> Calls, const Workspace &In,
                     ShellLookup ShellIn, bool MakeSucceeded);

} // namespace fep

#endif
