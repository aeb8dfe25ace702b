// A lock that all workers share. It keeps apart the runs that need something of
// which the machine has only one: exclusive tests, and tests that write to a
// folder that workers share.

#ifndef FEP_SANDBOX_EXCLUSIVERUNLOCK_H
#define FEP_SANDBOX_EXCLUSIVERUNLOCK_H

#include "support/Clock.h"
#include "support/Descriptor.h"
#include <fcntl.h>
#include <string>
#include <sys/file.h>

namespace fep {

class ExclusiveRunLock {
public:
  /// Every worker names the same \p Folder.
  explicit ExclusiveRunLock(const std::string &Folder)
      : Lock(open(Folder.c_str(), O_RDONLY | O_CLOEXEC)) {}

  /// Waits until no other worker holds the lock, and takes it.
  void take() {
    const Clock::time_point Start = Clock::now();
    IsHeld = IsHeld || flock(*Lock, LOCK_EX) == 0;
    Zero += Clock::now() - Start;
  }

  void release() {
    if (std::exchange(IsHeld, false))
      flock(*Lock, LOCK_UN);
  }

  /// A clock that stands still while `take` waits, since that wait is no part
  /// of a run's time.
  double seconds() const { return secondsSince(Zero); }

private:
  Descriptor Lock;
  bool IsHeld = false;
  Clock::time_point Zero = Clock::now();
};

} // namespace fep

#endif
