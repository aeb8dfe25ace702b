// Decides on the writes of runs that have no mount namespace.
//
// Landlock alone would have to open /tmp wholly or close it, and `tmpfile`,
// Criterion and many tests write there whatever TMPDIR says. So a run may claim
// new names in the temporary folders. It then has the turn, since another run
// may want the same name, and what it made is removed when it ends.

#ifndef FEP_EXECUTE_WRITEGUARD_H
#define FEP_EXECUTE_WRITEGUARD_H

#include "execute/PathTrap.h"
#include "execute/Turn.h"
#include "execute/View.h"

namespace fep {

class WriteGuard {
public:
  /// Must come before the first worker is forked.
  static llvm::Error prepare();

  WriteGuard(const ViewSetup &Setup, const View &Files, Turn &Shared);

  void beginRun(const Test &T);
  /// Warns of the first refusal, since the test may carry on without its file.
  bool allows(const Access &Wanted);
  /// No process of the run may be alive.
  void endRun();

private:
  bool claim(const std::string &Path);

  const ViewSetup &Setup;
  const View &Files;
  Turn &Shared;
  const PathSet Temporary = temporaryFolders();
  std::string TestName;
  PathSet Claimed;
};

/// Removes what the last run of the worker in \p Home has claimed, even if that
/// worker is dead.
void removeClaimed(const std::string &Home);

} // namespace fep

#endif
