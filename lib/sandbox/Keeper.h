// The two processes behind each worker.
//
//   fep ── keeper ── worker ── run
//
// The worker does the jobs. The keeper only waits: when fep's end of the socket
// closes, for whatever reason, or the worker dies, it ends all that is below
// it. Each level reaps the next, so fep's resource usage includes every run.

#ifndef FEP_SANDBOX_KEEPER_H
#define FEP_SANDBOX_KEEPER_H

#include "sandbox/View.h"
#include "sandbox/Workers.h"
#include <atomic>

namespace fep {

struct WorkerTask {
  /// How to set up a view. Each worker fills in its own `Home`.
  ViewSetup Files;
  size_t Jobs;
  /// The next job that no worker has taken. It lies in memory that all workers
  /// share.
  std::atomic<size_t> &NextJob;
  JobFunction Work;
};

/// Turns a process that was just forked into the keeper of worker \p Index,
/// which sends its messages to \p Socket. If the worker dies of a signal, the
/// keeper exits with that signal's number.
[[noreturn]] void becomeKeeper(const WorkerTask &Task, unsigned Index,
                               int Socket) noexcept;

} // namespace fep

#endif
