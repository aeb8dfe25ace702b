// Checks that starting a project's tests directly gives the verdicts that the
// project's own runners would. The two are compared on the original, and on a
// few killed and a few surviving mutants.

#ifndef FEP_RUN_RUNNERCHECK_H
#define FEP_RUN_RUNNERCHECK_H

#include "run/Preparation.h"

namespace fep {

/// Where a runner disagrees with the direct runs, adds a detour to
/// `Ready.Project->Learnt`. Returns whether it added any. The tests must then
/// be surveyed and checked again.
llvm::Expected<bool> checkRunners(Prepared &Ready);

} // namespace fep

#endif
