// Tests, and what running one tells us.

#ifndef FEP_MODEL_TEST_H
#define FEP_MODEL_TEST_H

#include "model/EngineUsage.h"
#include "model/Program.h"
#include "llvm/ADT/BitVector.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// The prefix of an entry in a CTest test's environment. The entry names the
/// tests that must run before this one, one on each line.
inline constexpr const char *EarlierTestsVariable = "FEP_AFTER=";
/// The prefix of an entry in a GoogleTest case's environment. The case's name
/// follows.
inline constexpr const char *GoogleTestVariable = "FEP_GOOGLETEST=";

/// `fep generate` ends each line of its pool with this, and what the test is
/// for.
inline constexpr const char *GeneratedLabel = "  # generated: ";

/// How a project's test must end in order to pass. The store keeps these
/// numbers.
enum class Ending : uint8_t {
  Success = 0,
  /// The test must exit with a code other than zero.
  Failure = 1,
  FailureOrCrash = 2,
};

/// The streams of a test that its runner reads for the verdict.
enum class ReadStreams : uint8_t { None, Output, Both };

/// How a project's own test is started, and what counts as passing.
struct TestCommand {
  /// The absolute path of the program to start.
  std::string Executable;
  /// The folder to start in, relative to the work folder.
  std::string Directory = ".";
  /// `NAME=value` entries that add to or replace the user's environment.
  std::vector<std::string> Environment = {};
  Ending Wanted = Ending::Success;
  /// Unless this is `None`, the way in which the command ends is not enough for
  /// a verdict.
  ReadStreams Read = ReadStreams::None;
  std::optional<int> SkipCode = {};
  /// No other exclusive test may run at the same time.
  bool IsExclusive = false;
  /// For a case that is observed while its whole program runs, the case's
  /// number in that program, from 1. Zero for a test that has a run of its own.
  unsigned Case = 0;
  /// The patterns that a runner looks for in the test's output. Only stores of
  /// release 0.1.0 have them, and fep only keeps and exports them. Today such a
  /// test is stored as its runner's command.
  std::vector<std::string> PassPatterns = {}, FailPatterns = {},
                           SkipPatterns = {};

  bool readsOutput() const { return Read != ReadStreams::None; }

  bool operator==(const TestCommand &) const = default;
};

/// A test is a line of a pool, or one of a project's own tests. A pool's test
/// kills a mutant by giving a different result, and a project's test by
/// failing.
struct Test {
  /// `tN` for line N of the pool. For a project's test, the name that its
  /// runner gives it, or `program/case`.
  std::string Name;
  /// The pool's line without its line end, or a project's command as it is
  /// shown to people.
  std::string Line;
  std::vector<std::string> Arguments;
  /// The file on standard input, relative to the work folder.
  std::optional<std::string> Input;
  TestCommand Command = {};
  /// For a case, the index of the test that runs its whole program.
  std::optional<size_t> CaseOf = {};

  bool isFromPool() const { return Command.Executable.empty(); }
  /// A generated test was chosen to kill, so it is no fair trial of a
  /// statement.
  bool isGenerated() const {
    return isFromPool() && Line.find(GeneratedLabel) != std::string::npos;
  }

  bool operator==(const Test &) const = default;
};

/// One cell of the matrix: what a test makes of a mutant. The store keeps these
/// numbers.
///
/// A mutant's *owner* is the statement that it counts towards. Its *anchor* is
/// the code whose probe tells whether control reaches the change. That may be
/// only a part of the owner, such as the right operand of `&&`.
enum class Verdict : uint8_t {
  NotRun = 0,
  /// The test executes neither the mutant's anchor nor its owner.
  NotExecuted = 1,
  /// The test executes the owner, but short-circuits past the anchor.
  Bypassed = 2,
  /// The test reaches the anchor, but the mutant always acts there as the
  /// original does.
  Uninfected = 3,
  /// The mutant infected the run, but the test did not kill it.
  Survived = 4,
  /// Output, exit status or a written file differs.
  Different = 5,
  Crashed = 6,
  /// The mutant ran out of steps or of time.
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
  /// The size and the digest of standard output.
  uint64_t OutputSize = 0;
  uint64_t OutputDigest = 0;
  /// The number of loop iterations and calls.
  uint64_t Steps = 0;
  double Seconds = 0;
  /// Why the test takes no part, or "" if it does take part. A test that is set
  /// aside covers nothing, and its cells are `NotRun`.
  std::string SetAside;
  /// The work that the engines did on this test's cells.
  EngineUsage Spent = {};
  /// What this test's cells depend on, encoded, or "" if that is not known. See
  /// lib/reuse/Footprint.h.
  std::string Footprint = {};
  /// Why the project's own runner starts and judges this test, or "" if fep
  /// does.
  std::string ByRunner = {};
  /// The test's program passed on a mutant although one of its cases failed.
  bool DiscardsCases = false;
  /// What kept the test from the fastest engine, as a clause such as "it calls
  /// ioctl", or "".
  std::string Obstacle = {};

  bool operator==(const History &) const = default;
};

} // namespace fep

#endif
