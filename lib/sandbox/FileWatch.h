// Finds the hindrances that concern files: places where a run's files do not
// behave as they would outside the sandbox.

#ifndef FEP_SANDBOX_FILEWATCH_H
#define FEP_SANDBOX_FILEWATCH_H

#include "sandbox/PathCalls.h"
#include "sandbox/StaleMappings.h"
#include "sandbox/View.h"
#include <ctime>

namespace fep {

/// The remedy for what only the full sandbox hinders.
inline constexpr const char *UseCopies = "FEP_SANDBOX=copy has no such limit";

/// \p Path in quotes, with any byte escaped that a terminal cannot show.
std::string quotedPath(llvm::StringRef Path);

/// The hindrance for a write that the sandbox refuses. None if the user could
/// not make that write outside the sandbox either.
std::optional<Hindrance> refusedWrite(const Access &Wanted,
                                      const ViewSetup &Setup);

/// Watches one run, whose calls are held.
class FileWatch {
public:
  FileWatch(const ViewSetup &Setup, const View &Files, const Limits &Caps);

  /// Checks \p Call before it goes on. \p Wanted are its accesses to files.
  CallAnswer check(const HeldCall &Call, llvm::ArrayRef<Access> Wanted);
  /// Checks the files once the run has ended. \p Output was its standard
  /// output.
  std::optional<Hindrance> checkAtEnd(int Output) const;

  /// Whether \p Path exists, and has not changed since this run began.
  bool wasThereBefore(const std::string &Path) const;

private:
  std::optional<Hindrance> checkOverlay(const Access &Wanted) const;
  /// Checks an access to a device, a named pipe or a terminal.
  std::optional<Hindrance> checkSpecialFile(const Access &Wanted) const;
  std::optional<Hindrance> checkCopy(const Access &Wanted) const;
  /// In the sandbox, a write separates a file from its other hard links. This
  /// finds a run that then opens the file by another of those links.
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
  StaleMappings Mappings;
  /// The names under which files with several links were written, by device and
  /// inode.
  std::map<std::pair<dev_t, ino_t>, std::string> Parted;
  /// Descriptors of the files that the run may write though they have no name.
  std::vector<Descriptor> Nameless;
};

} // namespace fep

#endif
