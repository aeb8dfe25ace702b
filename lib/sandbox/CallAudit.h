// Proves that holding a run's system calls (CallTrap.h) has not changed what
// the run did.
//
// A signal that comes before the worker has taken a held call cancels that
// call. The call then fails with `EINTR`, unless the signal's handler has
// `SA_RESTART`. The worker never sees such a call. But the kernel numbers a
// run's held calls in order, so the next call shows the gap. `exit_group` is
// held so that there always is a next call. A run that dies by a signal has no
// next call, and is trusted only if it had no handler without `SA_RESTART`.
//
// When dash runs a pipeline, `SIGCHLD` would fail some call in most runs. So
// the audit adds `SA_RESTART` to dash's handler. That is safe: Bash asks for
// the flag itself, and dash repeats the calls that wait anyway.

#ifndef FEP_SANDBOX_CALLAUDIT_H
#define FEP_SANDBOX_CALLAUDIT_H

#include "sandbox/CallTrap.h"
#include <set>

namespace fep {

/// Audits one run, whose calls are held as `Trapped::Audited`.
class CallAudit {
public:
  /// Call this for each call that the worker takes, before the call is
  /// answered.
  void note(const HeldCall &Call);

  /// Whether no signal has made a held call fail. \p Ended is the run's
  /// outcome.
  bool isClean(const Outcome &Ended) const;

private:
  std::optional<uint64_t> LastId;
  bool HasGap = false;
  /// The signals whose handler lacks `SA_RESTART`, so that they can fail a
  /// call.
  std::set<int> Interrupting;
  /// The signals that the run has sent with `kill`, or to another thread.
  std::set<int> Sent;
};

} // namespace fep

#endif
