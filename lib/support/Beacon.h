// Lets measured code find the runtime, and the runtime its session, where a
// test has cleared its environment or set its own LD_PRELOAD. See
// contract/stub.h.
//
// An inherited descriptor would not do, since Python closes those. Nor would
// the variables of an ancestor: after `exec env -i`, the test has none that it
// may read.

#ifndef FEP_SUPPORT_BEACON_H
#define FEP_SUPPORT_BEACON_H

#include <string_view>
#include <sys/resource.h>

namespace fep {

/// Shows in all processes that are started while it lives, unless the system
/// has a hard limit on file locks.
class Beacon {
public:
  /// With no \p ExchangeFolder, measured code only bears witness.
  explicit Beacon(std::string_view ExchangeFolder = {});
  ~Beacon();
  Beacon(const Beacon &) = delete;
  Beacon &operator=(const Beacon &) = delete;

  /// The id of the segment that this process's beacon leads to, or -1.
  static int segment();

private:
  rlimit Usual = {};
};

} // namespace fep

#endif
