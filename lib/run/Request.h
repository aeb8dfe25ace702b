// What `fep run` or `fep record` is asked to measure.

#ifndef FEP_RUN_REQUEST_H
#define FEP_RUN_REQUEST_H

#include "model/Origin.h"
#include "model/SampleSize.h"
#include "project/Config.h"
#include <chrono>

namespace fep {

struct MeasureRequest {
  /// Files to build, or else a program that `fep-instrument` built. With
  /// neither, it is the project in the current folder.
  std::vector<std::string> Files;
  std::string Program;
  /// The project's build folder, if the user has built it.
  std::string Build;
  Config Settings;
  Choice Wanted;
  std::optional<SampleSize> TestSample;
  std::string Store;
  unsigned Jobs = 1;
  bool SkipsEquivalence = false;
  /// Mutants that the program has are ignored.
  bool OnlyRecords = false;
  /// The user's choices: `Pool`, `WorkFolder` (by default the pool's), `Flags`,
  /// `Engine`, `Seed`, `Caps`, `StopsAtFirstKill` and `BudgetSeconds`. The run
  /// adds the rest.
  Origin From;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();

  bool isForProject() const { return Files.empty() && Program.empty(); }
};

} // namespace fep

#endif
