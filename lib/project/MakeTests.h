// Finds the tests among the calls that `make` made of its shell.
//
// A recipe is a test if it runs measured code, or works on a file that a test
// left. Every run starts from the build's files, so a test first repeats those
// whose files it needs.

#ifndef FEP_PROJECT_MAKETESTS_H
#define FEP_PROJECT_MAKETESTS_H

#include "project/Checkpoint.h"
#include "project/TestRunner.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep {

/// One call of make's shell.
struct ShellCall {
  /// The file that holds its folder, its target and its arguments.
  std::string Words;
  std::string Folder, Target;
  /// The target's prerequisites, with spaces between.
  std::string Needs;
  std::vector<std::string> Arguments, Environment;
  /// The names of the files that it left, without their folders.
  std::vector<std::string> Wrote;
  /// All that it wrote is later than `Start`. `End` is zero if it was stopped.
  FileTime Start = 0, End = 0;
  /// It ran code that fep compiled, and some of that is measured.
  bool RanProgram = false, RanMeasuredCode = false;
  /// It ran the compiler, and it ran more of `make`.
  bool Compiled = false, Recursed = false;
  bool Failed = false;
  /// It failed, which would have stopped make, but make was not told.
  bool Forgiven = false;
  /// Its target was a file when it ended.
  bool MadeFile = false;
  /// The project's command passes even if it fails.
  bool IsIgnored = false;

  /// The process of make's that called it.
  std::string Make = {};

  /// What trace-shell.sh knows a line by.
  std::string key() const;
  bool builds() const { return Compiled || Recursed; }

  bool isRecipeLine() const {
    return Arguments.size() >= 2 && Arguments[0].starts_with("-") &&
           !Target.empty();
  }
  /// The value of one of the options of Automake's test driver.
  std::string option(llvm::StringRef Name) const;
};

/// The innermost of \p Calls that was under way at \p Time, or null.
const ShellCall *callAt(llvm::ArrayRef<ShellCall> Calls, FileTime Time);

/// The target of make's whose recipe runs a test.
struct TestTarget {
  std::string Folder, Name;
  /// It is a log of Automake's harness.
  bool IsOfAutomake = false;
  /// Those of the test, as `ShellCall::key` has them.
  std::vector<std::string> Lines;
};

struct MakeTests {
  std::vector<ListedTest> Tests;
  /// For each of those, its own and those of the tests that it needs.
  std::vector<std::vector<TestTarget>> TargetsOfTests;
  /// The calls that those repeat.
  std::vector<const ShellCall *> Calls;
  /// The targets whose recipes are tests, or tidy up after those: as make names
  /// them, and as paths.
  std::vector<std::string> Targets, TargetPaths;
  /// The files that make built for them, and then deleted as intermediate.
  std::vector<std::string> Deleted;
  bool HasAutomakeTests = false;
  /// Measured code made a part of the build.
  bool Generates = false;
  /// No test is built by the recipe that runs it.
  bool BuildsApart = true;
  /// The `Words` of the lines at which make gave up on a test.
  std::vector<std::string> Stops;
};

/// The `SHELL` of the Makefile in a folder.
using ShellLookup = llvm::function_ref<std::string(const std::string &Folder)>;

/// \p Calls are in the order of their starts. Tests are named by their paths
/// from \p Sources.
MakeTests testsAmong(llvm::ArrayRef<ShellCall> Calls,
                     const std::string &Sources, ShellLookup ShellIn,
                     bool MakeSucceeded);

} // namespace fep

#endif
