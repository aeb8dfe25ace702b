// The first pass over the tests, with no mutant: what each executes, what it
// gives, and which units the program turns out to hold.
//
// Each test runs through each copy of the functions: the recorder, for its
// history; the plain copy under the fastest engine's rules, which shows whether
// that can serve it; and the schema. A test that does not give the same result
// each time is set aside. A project's test runs more often, since passing says
// less.

#ifndef FEP_ENGINE_SURVEY_H
#define FEP_ENGINE_SURVEY_H

#include "engine/Cases.h"
#include "model/Unit.h"
#include "sandbox/Workers.h"

namespace fep {

/// For each unit that was loaded, by key.
using ProbeSets = std::map<uint64_t, llvm::BitVector>;

/// Spares most runs of a runner that judges a test by its output. The test's
/// own command is run first. A mutant that ends as the original does has
/// passed, and one that ends as an earlier mutant did has that one's verdict.
struct Screen {
  Test Direct;
  Outcome Run;
  /// Otherwise a failing status decides, whatever the output.
  bool OutputMayExcuse = false;
  /// What the runner has said in this worker, by a digest of the ending.
  mutable std::map<uint64_t, Verdict> Answers = {};
};

/// The original on one test.
struct ReferenceRun {
  Outcome Run;
  uint64_t Steps = 0;
  /// For all its runs, or 0 if the usual stack is enough.
  uint64_t StackBytes = 0;
  /// The first engine that can serve it, and why none before it can.
  Engine Fastest = Engine::Exec;
  Fallback Reason = Fallback::CannotFork;
  /// Why the test takes no part, if so.
  std::string SetAside;
  /// A project's test fails every time. `Run.Errors` then has its output.
  bool Fails = false;
  /// The cases that its programs announced, until they are made tests.
  std::vector<std::pair<AnnouncedCase, ProbeSets>> Announced;
  /// The tests that are its cases, and the keys of those that it announces.
  std::vector<size_t> Cases;
  std::vector<fep_case_key> CaseKeys;
  /// See `History`.
  std::string ByRunner;
  std::optional<Screen> Screened;
  /// Its runner would fail it after so long.
  std::optional<double> TimeoutSeconds;
  ProbeSets Probes;
  /// In order. For an announced case, those of its whole program.
  std::vector<uint16_t> Tracks;
  /// Nothing if it is not known.
  std::optional<Reads> Read = Reads();

  bool takesPart() const { return SetAside.empty(); }
  double withinTimeout(double Seconds) const {
    return std::min(Seconds, TimeoutSeconds.value_or(Seconds));
  }
  /// Wall-clock seconds after which a mutant that takes no step is stuck.
  double patience() const { return 1 + 10 * Run.WallSeconds; }
};

struct Survey {
  /// Sorted by path, and each with its key.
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

inline constexpr const char *VaryingOriginal =
    "two runs with no mutant gave different results";

llvm::Expected<Survey> survey(const Target &Program, llvm::ArrayRef<Test> Tests,
                              const WorkerSetup &Workers);

} // namespace fep

#endif
