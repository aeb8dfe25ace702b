// Cleanup for when a signal such as Ctrl-C ends the process, which runs no
// destructor. The process still dies of that signal afterwards.

#ifndef FEP_SUPPORT_INTERRUPTHOOK_H
#define FEP_SUPPORT_INTERRUPTHOOK_H

#include <functional>

namespace fep {

/// While a hook lives, an interruption calls its action. The newest hook's
/// action is called first. An action runs in a signal handler: it may make
/// system calls, but must not allocate. A forked child inherits no hooks.
class InterruptHook {
public:
  explicit InterruptHook(std::function<void()> Action);
  InterruptHook(const InterruptHook &) = delete;
  InterruptHook &operator=(const InterruptHook &) = delete;
  ~InterruptHook();

private:
  std::function<void()> Action;
};

/// While this object lives, the first Ctrl-C does not end the process. It only
/// makes `isStopRequested` true, so that the work can be wound up.
class DeferredInterrupt {
public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt &) = delete;
  DeferredInterrupt &operator=(const DeferredInterrupt &) = delete;
  ~DeferredInterrupt();

private:
  bool WasAllowed;
};

bool isStopRequested();
/// If a stop was requested, ends the process as Ctrl-C would have.
void endIfStopRequested();

} // namespace fep

#endif
