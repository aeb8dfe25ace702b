// The two sides of the benchmark's ratio. docs/performance.md gives the method.

#ifndef FEP_BENCH_MEASURE_H
#define FEP_BENCH_MEASURE_H

#include "Subject.h"
#include "model/Results.h"
#include "support/ScratchFolder.h"
#include <cmath>
#include <optional>

namespace fep {

inline constexpr size_t TimingRounds = 5;
/// A dynamically linked program that does nothing.
inline constexpr const char *EmptyProgram = "/bin/true";

inline double hundredths(double Number) {
  return std::round(Number * 100) / 100;
}

/// Of two middle values, the lower.
double medianOf(std::vector<double> Times);

/// The CPU time of this process and of the children that it has waited for.
double cpuSecondsSoFar();

/// The work of the engines on all tests.
EngineUsage wholeEffort(const Results &Run);

/// The CPU seconds that it takes to spawn the plain static build on one test
/// and wait for it, including the spawner's time. Each of several rounds gives
/// a mean over the tests, and the result is the median round.
llvm::Expected<double> measurePlainRun(const Subject &Program,
                                       const ScratchFolder &Scratch);

/// The same measure for `EmptyProgram`.
llvm::Expected<double> measureEmptyRun();

/// The same measure for the plain build, and then for a build with the probes
/// of each of \p Criteria, and last for one with llvm-cov's MC/DC. Probes do
/// the same work even though no runtime is loaded.
llvm::Expected<std::vector<double>>
measureProbes(const Subject &Program, llvm::ArrayRef<std::string> Criteria,
              const ScratchFolder &Scratch);

struct RunSetup {
  std::string Pool;
  std::string Store;
  std::string Engine;
  std::string Operators;
  unsigned Jobs = 1;
  bool SkipsEquivalence = false;
};

struct RunCost {
  int64_t Mutants = 0;
  int64_t Tests = 0;
  std::optional<int64_t> ReachedCells;
  /// How many runs of mutants there were. A group that shares a run counts
  /// once.
  std::optional<int64_t> Runs;
  /// The time of `fep` and all its descendants, without the search for
  /// equivalent mutants.
  double CpuSeconds = 0;
  /// The time of the search for equivalent mutants, if there was one.
  std::optional<double> EquivalenceSeconds;
  /// The time of the build, if that is known.
  std::optional<double> BuildSeconds;
  double WallSeconds = 0;
  /// The peak resident memory of the largest single process.
  int64_t PeakBytes = 0;
};

/// Runs `fep run` with the store, the engine and the jobs of \p Setup, and then
/// \p Arguments.
llvm::Expected<RunCost> measureFepRun(llvm::ArrayRef<std::string> Arguments,
                                      const RunSetup &Setup,
                                      const ScratchFolder &Scratch);

/// Runs `fep run` on a subject's pool, build included.
llvm::Expected<RunCost> measureRun(const Subject &Program,
                                   const RunSetup &Setup,
                                   const ScratchFolder &Scratch);

/// Runs another tool's shell \p Command in a copy of the subject, with the path
/// of \p Pool in `$POOL`. The last word of its output is how many mutants it
/// ran.
llvm::Expected<RunCost> measurePeer(const Subject &Program,
                                    const std::string &Command,
                                    const std::string &Pool,
                                    const ScratchFolder &Scratch);

} // namespace fep

#endif
