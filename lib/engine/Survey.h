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

#include "engine/Session.h"
#include "execute/Workers.h"
#include "model/Unit.h"

namespace fep {

/// The original on one test.
struct Baseline {
  Outcome Run;
  uint64_t Steps = 0;
  /// The first engine that can serve it, and why none before it can.
  Engine Fastest = Engine::Exec;
  Fallback Reason = Fallback::CannotFork;
  /// Why the test takes no part, if so.
  std::string SetAside;
  /// A project's test fails every time. `Run.Errors` then has its output.
  bool Fails = false;
  /// The cases that its program announced.
  std::vector<std::string> Cases;
  /// For each unit that it loaded, by key.
  std::map<uint64_t, llvm::BitVector> Probes;
  /// In order. For a case, those of all that ran before it too.
  std::vector<uint16_t> Tracks;
  /// Nothing if it is not known.
  std::optional<Reads> Read = Reads();

  /// Wall-clock seconds after which a mutant that takes no step is stuck.
  double patience() const { return 1 + 10 * Run.WallSeconds; }
};

struct Survey {
  /// Sorted by path, and each with its key.
  std::vector<Unit> Units;
  std::vector<uint64_t> Keys;
  /// One for each test.
  std::vector<Baseline> Baselines;
};

llvm::Expected<Survey> survey(const Target &Program, llvm::ArrayRef<Test> Tests,
                              const WorkerSetup &Workers);

} // namespace fep

#endif
