// Tells where a run's files do not behave as they would outside the sandbox.

#ifndef FEP_SANDBOX_FILEWATCH_H
#define FEP_SANDBOX_FILEWATCH_H

#include "sandbox/PathCalls.h"
#include "sandbox/View.h"
#include <ctime>

namespace fep {

/// In quotes, and fit for a terminal.
std::string quotedPath(llvm::StringRef Path);

/// For a write that the sandbox refuses. None if the user could not make it
/// either.
std::optional<Hindrance> refusedWrite(const Access &Wanted,
                                      const ViewSetup &Setup);

/// For one run, whose calls are held.
class FileWatch {
public:
  FileWatch(const ViewSetup &Setup, const View &Files, const Limits &Caps);

  /// \p Call is about to go on, with the accesses \p Wanted.
  CallAnswer check(const HeldCall &Call, llvm::ArrayRef<Access> Wanted);
  /// The run has ended, and \p Output was its standard output.
  std::optional<Hindrance> checkAtEnd(int Output) const;

  bool wasThereBefore(const std::string &Path) const;

private:
  std::optional<Hindrance> checkOverlay(const Access &Wanted) const;
  /// For a device, a named pipe or the path of a terminal.
  std::optional<Hindrance> checkSpecialFile(const Access &Wanted) const;
  std::optional<Hindrance> checkCopy(const Access &Wanted) const;
  /// A write parts a file from its other hard links.
  std::optional<Hindrance> checkLinks(const Access &Wanted);
  /// Follows the files whose size may reach the cap.
  std::optional<Hindrance> checkSize(const Access &Wanted);
  CallAnswer checkLimits(const HeldCall &Call);
  bool isAtCap(const std::string &Path) const;
  Hindrance fileTooLarge() const;

  const ViewSetup &Setup;
  const View &Files;
  const Limits Caps;
  timespec Start = {};
  PathSet Written;
  /// The names under which files with several links were written, by device and
  /// inode.
  std::map<std::pair<dev_t, ino_t>, std::string> Parted;
  /// Files that may be written though they have no name.
  std::vector<Descriptor> Nameless;
};

} // namespace fep

#endif
