// Spreads jobs over worker processes, each inside its own sandbox.
//
// Workers are forked for each call, so a job sees the caller's memory as it was
// then, and only its reply comes back. None outlives the call or `fep`.

#ifndef FEP_SANDBOX_WORKERS_H
#define FEP_SANDBOX_WORKERS_H

#include "sandbox/Sandbox.h"
#include <chrono>

namespace fep {

struct Containment;

struct WorkerSetup {
  /// An absolute path.
  std::string WorkFolder;
  unsigned Count = 1;
  /// When it comes, `runJobs` ends with some jobs unanswered, and no error.
  std::optional<std::chrono::steady_clock::time_point> Deadline = {};
  /// A project's test gets fep's own streams, and may write to /proc, through
  /// which a debugger sets breakpoints.
  bool ForDebugger = false;
  /// For a command of Contained.h.
  const Containment *Build = nullptr;
};

/// Runs in a worker.
using JobFunction =
    llvm::function_ref<llvm::Expected<std::string>(Sandbox &, size_t Job)>;
/// Runs in the caller, as replies arrive.
using ReplyFunction =
    llvm::function_ref<llvm::Error(size_t Job, llvm::StringRef Reply)>;

/// Runs jobs 0 to \p Jobs - 1, starting them in order. The first error from
/// either side ends them all.
llvm::Error runJobs(const WorkerSetup &Setup, size_t Jobs, JobFunction Work,
                    ReplyFunction OnReply);

/// Runs in a worker.
using OutcomeFunction =
    llvm::function_ref<llvm::Expected<Outcome>(Sandbox &, size_t Job)>;

/// `runJobs` for jobs that each reply with the outcome of one run.
llvm::Error
collectOutcomes(const WorkerSetup &Setup, size_t Jobs, OutcomeFunction Work,
                llvm::function_ref<void(size_t Job, Outcome)> OnOutcome);

} // namespace fep

#endif
