// The steps of `fep run`: from source or a built program, and a pool, to a
// store.

#ifndef FEP_RUN_MEASURE_H
#define FEP_RUN_MEASURE_H

#include "model/Choice.h"
#include "model/Origin.h"
#include "llvm/Support/Error.h"

namespace fep {

struct MeasureRequest {
  /// Files to build, or else a program that `fep-instrument` built.
  std::vector<std::string> Files;
  std::string Program;
  Choice Wanted;
  std::string Store;
  unsigned Jobs = 1;
  bool SkipsEquivalence = false;
  /// The user's choices: `Pool`, `WorkFolder` (by default the pool's), `Flags`,
  /// `Engine`, `Seed` and `Caps`. The run adds the rest.
  Origin From;
};

/// The store keeps its last results unless this succeeds.
llvm::Error measure(const MeasureRequest &Request);

} // namespace fep

#endif
