// fep's side of the benchmark on a project.

#ifndef FEP_BENCH_PROJECTRUN_H
#define FEP_BENCH_PROJECTRUN_H

#include "Measure.h"
#include "model/Choice.h"

namespace fep {

struct ProjectSetup {
  std::string Checkout;
  /// A new folder, for the copy of the checkout.
  std::string Copy;
  /// The options that choose mutants, beyond those of `fep.toml`.
  Settings Choosing;
  uint64_t Seed = 0;
};

/// Copies the checkout, and runs `fep run` in the copy, which becomes the
/// current folder. Of \p Run, the pool and the operators are not used. The cost
/// has the build's time too, and counts it in `CpuSeconds`.
llvm::Expected<RunCost> measureProject(const ProjectSetup &Project,
                                       const RunSetup &Run,
                                       const ScratchFolder &Scratch);

} // namespace fep

#endif
