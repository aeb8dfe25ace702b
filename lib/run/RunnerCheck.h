// Holds the direct runs of a project's tests against its own runners: on the
// original, and on a few mutants that are killed and that survive.

#ifndef FEP_RUN_RUNNERCHECK_H
#define FEP_RUN_RUNNERCHECK_H

#include "run/Preparation.h"

namespace fep {

/// Adds to `Ready.Project->Learnt` the detours that the runners' verdicts ask
/// for. Returns whether there are any, after which the tests must be surveyed
/// and checked again.
llvm::Expected<bool> checkRunners(Prepared &Ready);

} // namespace fep

#endif
