// Decides on the writes of runs that have no mount namespace.
//
// Landlock alone would have to open /tmp wholly or close it, and `tmpfile`,
// Criterion and many tests write there whatever TMPDIR says. So a run may claim
// new names in the temporary folders. It then has the turn, since another run
// may want the same name, and what it made is removed when it ends.

#ifndef FEP_SANDBOX_WRITEGUARD_H
#define FEP_SANDBOX_WRITEGUARD_H

#include "sandbox/ExclusiveRunLock.h"
#include "sandbox/PathCalls.h"
#include "sandbox/View.h"

namespace fep {

class WriteGuard {
public:
  /// Must come before the first worker is forked.
  static llvm::Error prepare();

  WriteGuard(const ViewSetup &Setup, const View &Files,
             ExclusiveRunLock &Exclusive);

  void beginRun(const Test &T);
  /// \p Wanted may write.
  CallAnswer check(const Access &Wanted);
  /// Whether the run in hand has made \p Path, or has it to itself.
  bool owns(const std::string &Path) const;
  /// For a run that needs a name of which the machine has one, such as a port.
  void takeExclusiveLock();
  /// Adds what the run has written outside its copy to \p Changes.
  void addChanges(FileChanges &Changes) const;
  /// No process of the run may be alive.
  void endRun();

private:
  bool claim(const std::string &Path);

  const ViewSetup &Setup;
  const View &Files;
  ExclusiveRunLock &Exclusive;
  const PathSet Temporary = temporaryFolders();
  std::string TestName;
  PathSet Claimed;
  /// In the folders of `FEP_WRITABLE`.
  PathSet Written;
};

/// Removes what the last run of the worker in \p Home has claimed, even if that
/// worker is dead.
void removeClaimed(const std::string &Home);

} // namespace fep

#endif
