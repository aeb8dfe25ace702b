// Runs a check with a yes-or-no answer on each of some tests, on all workers.
// An example is whether the original repeats its result. The check itself fills
// no cell.

#ifndef FEP_ENGINE_TESTCHECK_H
#define FEP_ENGINE_TESTCHECK_H

#include "engine/Decide.h"
#include "engine/TestJob.h"

namespace fep {

/// Calls \p Check in a worker for each of \p Tests, with the test's position in
/// that list, and \p OnAnswer in this process. If the workers' deadline comes
/// first, some tests get no answer.
llvm::Error checkTests(
    const JudgeContext &On, const VariantMap &Variants,
    llvm::ArrayRef<size_t> Tests,
    llvm::function_ref<llvm::Expected<bool>(const TestJob &, size_t Job)> Check,
    llvm::function_ref<void(size_t Job, bool Holds)> OnAnswer);

} // namespace fep

#endif
