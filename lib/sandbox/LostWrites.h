// Notices when a run needs something that the sandbox has thrown away.
//
// What a project's commands write outside their workspace is gone when they
// end. Those are the lost writes. A later run that reads such a path would find
// nothing there, or an older file.

#ifndef FEP_SANDBOX_LOSTWRITES_H
#define FEP_SANDBOX_LOSTWRITES_H

#include "sandbox/PathCalls.h"
#include "sandbox/View.h"

namespace fep {

/// Set and get the lost writes of the build on which tests run from now on.
/// Several threads may call these at once.
void setLostWrites(PathSet Paths);
PathSet lostWrites();

/// Watches one run. All of that run's calls on files must be held.
class LostWriteWatch {
public:
  explicit LostWriteWatch(const PathSet &Lost) : Lost(Lost) {}

  void note(const HeldCall &Call, const Access &Wanted);
  /// The hindrance, if the run has read a lost path. A path does not count if
  /// the run has also written it, as it would a cache.
  std::optional<Hindrance> checkAtEnd() const;

private:
  const PathSet &Lost;
  PathSet Read, Written;
};

Hindrance missingWrite(const std::string &Path);

} // namespace fep

#endif
