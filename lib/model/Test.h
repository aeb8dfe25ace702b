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

/// Starts the entry of a CTest test's environment that names, one a line, the
/// tests which must run before it.
inline constexpr const char *EarlierTestsVariable = "FEP_AFTER=";
/// The environment of a GoogleTest case has this entry, with the case's name.
inline constexpr const char *GoogleTestVariable = "FEP_GOOGLETEST=";

/// How a project's test must end in order to pass. The store keeps these
/// numbers.
enum class Ending : uint8_t {
  Success = 0,
  /// With an exit code other than zero.
  Failure = 1,
  FailureOrCrash = 2,
};

/// The streams of a test that its runner reads for the verdict.
enum class ReadStreams : uint8_t { None, Output, Both };

/// How a project's own test is started, and what counts as passing.
struct TestCommand {
  /// An absolute path.
  std::string Executable;
  /// Relative to the work folder.
  std::string Directory = ".";
  /// `NAME=value` entries that add to or replace the user's environment.
  std::vector<std::string> Environment = {};
  Ending Wanted = Ending::Success;
  /// Unless this is `None`, the command alone gives no verdict.
  ReadStreams Read = ReadStreams::None;
  std::optional<int> SkipCode = {};
  /// No other such test may run at the same time.
  bool IsExclusive = false;
  /// For a case that is observed in the run of its whole program, its number
  /// there, from 1. Zero for a test that has a run of its own.
  unsigned Case = 0;

  bool readsOutput() const { return Read != ReadStreams::None; }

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
  EngineUsage Spent = {};
  /// What its cells depend on, if it is known. See lib/reuse/Footprint.h.
  std::string Footprint = {};
  /// Why the project's own runner starts and judges it, if that is so.
  std::string ByRunner = {};
  /// It passed a mutant that one of its cases failed.
  bool DiscardsCases = false;

  bool operator==(const History &) const = default;
};

} // namespace fep

#endif
