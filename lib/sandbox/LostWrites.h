// What a project's commands wrote outside their workspace is gone when they
// end. A run that reads such a path would find nothing, or an older file.

#ifndef FEP_SANDBOX_LOSTWRITES_H
#define FEP_SANDBOX_LOSTWRITES_H

#include "sandbox/PathCalls.h"
#include "sandbox/View.h"

namespace fep {

/// Those of the build that tests will run from now on. Threads may call these
/// at once.
void setLostWrites(PathSet Paths);
PathSet lostWrites();

/// For one run, all of whose calls on files are held.
class LostWriteWatch {
public:
  explicit LostWriteWatch(const PathSet &Lost) : Lost(Lost) {}

  void note(const HeldCall &Call, const Access &Wanted);
  /// None for a path that the run has written itself, as it would a cache.
  std::optional<Hindrance> checkAtEnd() const;

private:
  const PathSet &Lost;
  PathSet Read, Written;
};

Hindrance missingWrite(const std::string &Path);

} // namespace fep

#endif
