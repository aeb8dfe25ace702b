// Spreads jobs over worker processes, each inside its own sandbox.
//
// Workers are forked anew for each call of `runJobs`. So a job sees the
// caller's memory as it was at that call, and only the job's reply comes back.
// No worker outlives the call or `fep`.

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
  /// At this time `runJobs` returns, with some jobs unanswered and with no
  /// error.
  std::optional<std::chrono::steady_clock::time_point> Deadline = {};
  /// The test is a debugger. It gets fep's own streams, and may write to /proc,
  /// through which it sets breakpoints.
  bool ForDebugger = false;
  /// Set if the job is a project's command, such as a build. See Contained.h.
  const Containment *Build = nullptr;
  /// A `DeferredInterrupt` ends the jobs as the deadline does.
  bool HeedsStop = false;

  /// Whether `runJobs` would leave jobs unanswered from now on.
  bool isOverdue() const;
};

/// Runs in a worker.
using JobFunction =
    llvm::function_ref<llvm::Expected<std::string>(Sandbox &, size_t Job)>;
/// Runs in the caller, as replies arrive.
using ReplyFunction =
    llvm::function_ref<llvm::Error(size_t Job, llvm::StringRef Reply)>;

/// Runs jobs 0 to \p Jobs - 1, starting them in order. The first error from
/// \p Work or \p OnReply ends all jobs.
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
