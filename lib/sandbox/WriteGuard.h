// Decides on the writes of runs that have no mount namespace.
//
// Landlock alone would have to open /tmp wholly or close it. But `tmpfile`,
// Criterion and many tests write there whatever TMPDIR says. So a run may claim
// new names in the temporary folders. It then holds the exclusive-run lock,
// since another run may want the same name. What the run made there is removed
// when it ends.

#ifndef FEP_SANDBOX_WRITEGUARD_H
#define FEP_SANDBOX_WRITEGUARD_H

#include "sandbox/ExclusiveRunLock.h"
#include "sandbox/PathCalls.h"
#include "sandbox/View.h"

namespace fep {

class WriteGuard {
public:
  /// Maps memory that all workers share. Call this before the first worker is
  /// forked.
  static llvm::Error prepare();

  WriteGuard(const ViewSetup &Setup, const View &Files,
             ExclusiveRunLock &Exclusive);

  void beginRun(const Test &T);
  /// Decides on \p Wanted, which is an access that may write.
  CallAnswer check(const Access &Wanted);
  /// Whether the current run has made \p Path, or has it to itself.
  bool owns(const std::string &Path) const;
  /// Takes the exclusive-run lock, for a run that needs something of which the
  /// machine has only one, such as a port. Later runs of the same test take the
  /// lock at their start.
  void takeExclusiveLock();
  /// Adds what the run has written outside its copy to \p Changes.
  void addChanges(FileChanges &Changes) const;
  /// Removes what the run has claimed. No process of the run may be alive.
  void endRun();

private:
  bool claim(const std::string &Path);

  const ViewSetup &Setup;
  const View &Files;
  ExclusiveRunLock &Exclusive;
  const PathSet Temporary = temporaryFolders();
  std::string TestName;
  PathSet Claimed;
  /// The paths that the run has written in the folders of `FEP_WRITABLE`.
  PathSet Written;
};

/// Removes what the last run of the worker in \p Home has claimed, even if that
/// worker is dead.
void removeClaimed(const std::string &Home);

} // namespace fep

#endif
