// Tests, and what running one tells us.

#ifndef FEP_MODEL_TEST_H
#define FEP_MODEL_TEST_H

#include "model/Effort.h"
#include "model/Program.h"
#include "llvm/ADT/BitVector.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// How a project's test must end in order to pass. The store keeps these
/// numbers.
enum class Ending : uint8_t {
  Success = 0,
  /// With an exit code other than zero.
  Failure = 1,
  FailureOrCrash = 2,
};

/// How a project's own test is started, and what counts as passing.
struct TestCommand {
  /// An absolute path.
  std::string Executable;
  /// Relative to the work folder.
  std::string Directory = ".";
  /// `NAME=value` entries that add to or replace the user's environment.
  std::vector<std::string> Environment = {};
  Ending Wanted = Ending::Success;
  /// Extended regular expressions, sought in both output streams. One of
  /// `PassPatterns` takes the place of the exit code.
  std::vector<std::string> PassPatterns = {}, FailPatterns = {},
                           SkipPatterns = {};
  std::optional<int> SkipCode = {};
  /// No other such test may run at the same time.
  bool IsExclusive = false;
  /// Which of the cases that the program announces, from 1; or 0 for all.
  unsigned Case = 0;

  bool readsOutput() const {
    return !PassPatterns.empty() || !FailPatterns.empty() ||
           !SkipPatterns.empty();
  }

  bool operator==(const TestCommand &) const = default;
};

/// A line of a pool, which kills by a result that differs; or one of a
/// project's own tests, which kills by failing.
struct Test {
  /// `tN` for line N of the pool, the runner's name, or `program/case`.
  std::string Name;
  /// The pool's line, without its line end; or the command, for people.
  std::string Line;
  std::vector<std::string> Arguments;
  /// The file on standard input, relative to the work folder.
  std::optional<std::string> Input;
  TestCommand Command = {};
  /// For a case, the index of the test that runs its whole program.
  std::optional<size_t> CaseOf = {};

  bool isFromPool() const { return Command.Executable.empty(); }

  bool operator==(const Test &) const = default;
};

/// One cell of the matrix: what a test makes of a mutant. The store keeps
/// these numbers.
enum class Verdict : uint8_t {
  NotRun = 0,
  /// The test executes neither the mutant's anchor nor its owner.
  NotExecuted = 1,
  /// It executes the owner, but short-circuits past the anchor.
  Bypassed = 2,
  /// It reaches the anchor, where the mutant always acts as the original does.
  Uninfected = 3,
  /// The mutant went its own way, and the result was the same.
  Survived = 4,
  /// Output, exit status or a written file differs.
  Different = 5,
  Crashed = 6,
  /// Out of steps or time.
  TimedOut = 7,
};

constexpr bool isKill(Verdict V) { return V >= Verdict::Different; }
constexpr bool isReached(Verdict V) { return V >= Verdict::Uninfected; }
constexpr bool isExecuted(Verdict V) { return V >= Verdict::Bypassed; }

/// How a process ended: by an exit code, or by a signal.
struct ExitStatus {
  int Code = 0;
  int Signal = 0;

  bool operator==(const ExitStatus &) const = default;
};

/// What the unmutated program does on one test.
struct History {
  /// One bit for each of `Program::Components`.
  PerKind<llvm::BitVector> Covered;
  ExitStatus Status;
  /// Of standard output.
  uint64_t OutputSize = 0;
  uint64_t OutputDigest = 0;
  /// Loop iterations and calls.
  uint64_t Steps = 0;
  double Seconds = 0;
  /// Why the test takes no part, if so. It then covers nothing, and its cells
  /// are `NotRun`.
  std::string SetAside;
  /// On its mutants.
  Effort Spent = {};
  /// What its cells depend on, if it is known. See lib/reuse/Footprint.h.
  std::string Footprint = {};

  bool operator==(const History &) const = default;
};

} // namespace fep

#endif
