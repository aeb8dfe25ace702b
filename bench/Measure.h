// The two sides of the benchmark's ratio. docs/performance.md gives the method.

#ifndef FEP_BENCH_MEASURE_H
#define FEP_BENCH_MEASURE_H

#include "Subject.h"
#include "support/ScratchFolder.h"
#include <optional>

namespace fep {

/// The CPU seconds that it takes to spawn the plain static build on one test
/// and wait for it, including the spawner's time. Each of several rounds gives
/// a mean over the tests, and the result is the median round.
llvm::Expected<double> measurePlainRun(const Subject &Program,
                                       const ScratchFolder &Scratch);

/// The same measure for the plain build, and then for a build with the probes
/// of each of \p Criteria. Probes do the same work even though no runtime is
/// loaded.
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
  double WallSeconds = 0;
  /// The peak resident memory of the largest single process.
  int64_t PeakBytes = 0;
};

/// Runs `fep run`, build included.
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
