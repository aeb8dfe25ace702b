// The survey: the first runs of all tests, with no mutant. It learns what each
// test executes, what result it gives, and which units the program holds.
//
// Each test runs through each of the three copies of the functions:
// - the recorder, which gives the test's history;
// - the plain copy under the fastest engine's rules, which shows whether that
//   engine can serve the test;
// - the schema.
//
// A test that does not give the same result each time is set aside. A project's
// test runs more often than a pool's, since a pass says less than equal output.

#ifndef FEP_ENGINE_SURVEY_H
#define FEP_ENGINE_SURVEY_H

#include "engine/Cases.h"
#include "model/Unit.h"
#include "sandbox/Workers.h"

namespace fep {

/// The probes that a run set, by the key of each unit that it loaded.
using ProbeSets = std::map<uint64_t, llvm::BitVector>;

/// Spares most calls of a runner that judges a test by its output. A mutant
/// first runs under the test's direct command. If it ends as the original does,
/// it has passed. If it ends as an earlier mutant did, it has that mutant's
/// verdict. Only for a new ending is the runner asked.
struct Screen {
  Test Direct;
  Outcome Run;
  /// The output can make the test pass despite a failing exit status. If not
  /// set, a failing status alone decides.
  bool OutputMayExcuse = false;
  /// The runner's verdicts in this worker so far, by a digest of the run's
  /// ending.
  mutable std::map<uint64_t, Verdict> Answers = {};
};

/// What the survey learnt of the original on one test. Mutants are compared
/// with it.
struct ReferenceRun {
  Outcome Run;
  uint64_t Steps = 0;
  /// The size of the stack for all runs of the test, or 0 if the usual size is
  /// enough.
  uint64_t StackBytes = 0;
  /// The fastest engine that can serve the test, and why no faster one can.
  Engine Fastest = Engine::Exec;
  Fallback Reason = Fallback::CannotFork;
  /// What the original did that the snapshot engine could not serve, as a
  /// clause, or "".
  std::string RefusedCall;
  /// Valgrind runs a program of the test that has measured code.
  bool UsesValgrind = false;
  /// Why the test takes no part, or "" if it does take part.
  std::string SetAside;
  /// The test is a project's, and fails every time. `Run.Errors` then has its
  /// output.
  bool Fails = false;
  /// The cases that the test's programs announced, each with its probes. They
  /// stay here only until lib/run makes a test of each.
  std::vector<std::pair<AnnouncedCase, ProbeSets>> Announced;
  /// The indices of the tests that are this test's cases. `CaseKeys` lets a
  /// session recognize the announced ones.
  std::vector<size_t> Cases;
  std::vector<fep_case_key> CaseKeys;
  /// Why the project's own runner starts and judges the test, or "".
  std::string ByRunner;
  std::optional<Screen> Screened;
  /// This worker has seen the original go otherwise than was forecast.
  mutable bool DefiesForecasts = false;
  /// The project's runner would fail the test after this long.
  std::optional<double> TimeoutSeconds;
  ProbeSets Probes;
  /// The tracks that the original leaves, sorted. An announced case has those
  /// of its whole program.
  std::vector<uint16_t> Tracks;
  /// The files that the original reads, or nothing if they are not known.
  std::optional<Reads> Read = Reads();

  bool takesPart() const { return SetAside.empty(); }
  double withinTimeout(double Seconds) const {
    return std::min(Seconds, TimeoutSeconds.value_or(Seconds));
  }
  /// Wall-clock seconds after which a mutant that takes no step is stuck.
  double patience() const { return 1 + 10 * Run.WallSeconds; }
};

struct Survey {
  /// The program's units, sorted by path. `Keys` has the key of each.
  std::vector<Unit> Units = {};
  std::vector<uint64_t> Keys = {};
  /// One for each test.
  std::vector<ReferenceRun> References;

  /// Whether a test loads the unit with this key.
  bool isLoaded(uint64_t Key) const {
    return llvm::any_of(References, [&](const ReferenceRun &Reference) {
      return Reference.Probes.contains(Key);
    });
  }
  /// Adds the units that only \p Other has.
  void takeUnitsOf(Survey &Other);
};

/// The reason for setting aside a test whose original varies.
inline constexpr const char *VaryingOriginal =
    "two runs with no mutant gave different results";

/// What `OutOfTime` calls the survey, and the checks that go with it.
inline constexpr const char *FirstRuns = "the tests' first runs";

/// Surveys \p Tests on all workers. Fails if a test with no mutant exceeds a
/// limit, such as that on time or output, and with `OutOfTime` if the workers'
/// deadline comes first.
llvm::Expected<Survey> survey(const Target &Program, llvm::ArrayRef<Test> Tests,
                              const WorkerSetup &Workers);

} // namespace fep

#endif
