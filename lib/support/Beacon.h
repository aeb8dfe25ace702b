// The beacon is a value in a resource limit, which every process inherits. It
// lets measured code find the runtime, and the runtime find its session, even
// if a test has cleared its environment or set its own LD_PRELOAD. See
// contract/stub.h.
//
// An inherited file descriptor would not do, since Python closes those. Reading
// an ancestor's environment would not do either: after `exec env -i`, the test
// has no ancestor whose environment it may read.

#ifndef FEP_SUPPORT_BEACON_H
#define FEP_SUPPORT_BEACON_H

#include <string_view>
#include <sys/resource.h>

namespace fep {

/// Every process that is started while this object lives inherits the beacon,
/// unless the system has a hard limit on file locks.
class Beacon {
public:
  /// Without an \p ExchangeFolder there is no session. Measured code then only
  /// reports that it was loaded (see `FEP_WITNESS_VARIABLE`).
  explicit Beacon(std::string_view ExchangeFolder = {});
  ~Beacon();
  Beacon(const Beacon &) = delete;
  Beacon &operator=(const Beacon &) = delete;

  /// The id of the shared memory segment that this process's beacon names, or
  /// -1 if it names none.
  static int segment();

private:
  rlimit Usual = {};
};

} // namespace fep

#endif
