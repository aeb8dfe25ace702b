// Proves that holding a run's calls has not changed what the run did.
//
// A signal that comes before the worker has taken a held call cancels it, and
// fails it with `EINTR` unless the handler has `SA_RESTART`. The worker never
// sees such a call, but the kernel numbers a run's held calls in order, so the
// next one shows the gap. `exit_group` is held so that there is a next one. A
// run that dies by a signal has none, and is trusted only if it had no such
// handler.
//
// In a pipeline of dash's, `SIGCHLD` would fail some call of most runs. Bash
// asks for `SA_RESTART` there, and dash repeats the calls that wait by itself,
// so dash is given that flag.

#ifndef FEP_SANDBOX_CALLAUDIT_H
#define FEP_SANDBOX_CALLAUDIT_H

#include "sandbox/CallTrap.h"
#include <set>

namespace fep {

/// For one run with `Trapped::Audited`.
class CallAudit {
public:
  /// To be given each call that the worker takes, before it is answered.
  void note(const HeldCall &Call);

  /// Whether no call was failed, in a run that ended as \p Ended.
  bool isClean(const Outcome &Ended) const;

private:
  std::optional<uint64_t> LastId;
  bool HasGap = false;
  /// The signals that have a handler which lets them fail a call.
  std::set<int> Interrupting;
  std::set<int> Sent;
};

} // namespace fep

#endif
